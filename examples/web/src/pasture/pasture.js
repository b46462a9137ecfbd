// A pasture near the spawn of a world that is played alone: a few sheep that wander, a dog that
// follows, a snowman that throws snowballs at them, and a lift. The reference server has the
// same in Rust.

import { Creature, DOG, SHEEP, SNOWMAN } from "./creature.js";
import { Lift } from "./lift.js";
import { strike, throwSnowball } from "./snowballs.js";

/** @import { Body, Server, ServerEvent, World } from "voxrt" */

/** The ground is looked for from this far above the spawn, and as far below it. */
const SEARCH_HEIGHT = 6;
/** The snowman throws once in about this many ticks, at a creature no farther away than this. */
const THROW_TICKS = 80;
const THROW_RANGE = 12;
/** The places that are tried, by their x and z from the spawn. Those in front of a new player come first. */
// biome-ignore format: a list
const PLACES = [[-7, 10], [8, 11], [11, 8], [9, 14], [-11, 7], [13, 12], [-10, 13], [12, 0], [-12, 0], [8, -10], [-8, -10], [0, -13]];

export class Pasture {
  #world;
  #isLaidOut = false;
  /** @type {Lift | undefined} */
  #lift;
  /** @type {Creature[]} */
  #creatures = [];
  /**
   * The last one thrown. Where nothing is loaded it waits, and no more pile up behind it.
   * @type {Body | undefined}
   */
  #snowball;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * Moves all of it by a tick. That comes before the server's own, in which the players move.
   * @param {Body[]} players
   */
  tick(players) {
    if (!this.#isLaidOut) this.#layOut();
    this.#lift?.tick();
    for (const creature of this.#creatures) creature.tick(players);
    if (Math.random() * THROW_TICKS < 1) this.#throwSnowball();
  }

  /**
   * Knocks back the creatures that players or snowballs have hit in the server's tick.
   * @param {Server} server
   * @param {ServerEvent} event
   */
  react(server, event) {
    if (event.type === "hit") {
      const { hit, velocity } = event.arrival;
      if (hit.body && this.#has(hit.body)) strike(hit.body, velocity);
    } else if (
      event.type === "did" &&
      event.deed.type === "hit" &&
      server.isConnected(event.client)
    ) {
      const body = this.#world.body(event.deed.body);
      if (!body || !this.#has(body)) return;
      const [from, to] = [server.player(event.client).body.position, body.position];
      strike(body, { x: to.x - from.x, y: 0, z: to.z - from.z });
    }
  }

  /** @param {Body} body */
  #has(body) {
    return this.#creatures.some((creature) => creature.body === body);
  }

  #throwSnowball() {
    const snowman = this.#creatures.find(({ body }) => body.kind === SNOWMAN.kind)?.body;
    if (!snowman || this.#snowball?.exists) return;
    const near = this.#world.bodiesNear(snowman.position, THROW_RANGE);
    const targets = near.filter((body) => body !== snowman && this.#has(body));
    const target = targets[Math.floor(Math.random() * targets.length)];
    if (target) this.#snowball = throwSnowball(this.#world, snowman, target);
  }

  /** Puts each thing on the first place that has room for it, once the places are loaded. */
  #layOut() {
    const world = this.#world;
    const hits = PLACES.map(([east, south]) => groundUnder(world, east, south));
    if (hits.some((hit) => hit?.kind === "unknown")) return;
    this.#isLaidOut = true;
    const places = hits.flatMap((hit) => (hit?.kind === "block" && !hit.inside ? [hit.point] : []));
    const shaft = places.findIndex((place) => Lift.hasRoom(world, place));
    if (shaft >= 0) this.#lift = new Lift(world, places.splice(shaft, 1)[0]);
    const breeds = [SHEEP, DOG, SNOWMAN, SHEEP, SHEEP].slice(0, places.length);
    this.#creatures = breeds.map((breed, index) => new Creature(world, breed, places[index]));
  }
}

/** @type {(world: World, east: number, south: number) => ReturnType<World["raycast"]>} */
function groundUnder(world, east, south) {
  const [x, y, z] = Object.values(world.spawn).map(Math.floor);
  return world.raycast({
    origin: { x: x + east + 0.5, y: y + SEARCH_HEIGHT, z: z + south + 0.5 },
    direction: { x: 0, y: -1, z: 0 },
    reach: 2 * SEARCH_HEIGHT,
    shape: "collision",
    fluids: true,
  });
}
