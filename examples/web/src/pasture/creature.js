// A creature that wanders about its home, and perhaps follows a player who comes near.

/** @import { Body, Path, Vec3, World } from "voxrt" */

/**
 * @typedef {object} Breed
 * @property {string} kind
 * @property {{ width: number, height: number }} size
 * @property {number} speed Its acceleration on the ground. A player has 0.1.
 * @property {boolean} follows
 */

/** @type {Breed} */
export const SHEEP = {
  kind: "sheep",
  size: { width: 0.9, height: 1.3 },
  speed: 0.05,
  follows: false,
};
/** @type {Breed} */
export const DOG = { kind: "dog", size: { width: 0.6, height: 0.85 }, speed: 0.1, follows: true };
/** @type {Breed} */
export const SNOWMAN = {
  kind: "snowman",
  size: { width: 0.7, height: 1.9 },
  speed: 0.03,
  follows: false,
};

/** How far from its home it picks a place to walk to, in blocks. */
const WANDER_RANGE = 5;
/** The longest that it stands still between two walks, in ticks. */
const LONGEST_PAUSE = 120;
/** It takes to a player who comes this near, and gives up on one who is this far. */
const GREETING_RANGE = 4;
const LOSING_RANGE = 32;
/** Small searches keep a tick short, however many creatures there are. */
const SEARCH = { within: 2.5, doors: false, budget: 500, limit: 20_000 };

/** @type {(home: Vec3) => Vec3} */
function cellNear({ x, y, z }) {
  const stray = (/** @type {number} */ from) =>
    Math.floor(from + (Math.random() * 2 - 1) * WANDER_RANGE);
  return { x: stray(x), y: Math.floor(y), z: stray(z) };
}

export class Creature {
  #world;
  body;
  #follows;
  #home;
  /** @type {Body | undefined} */
  #leader;
  /** @type {Path | null} */
  #path = null;
  /** The ticks until it looks for another way. */
  #pause = 0;

  /**
   * @param {World} world
   * @param {Breed} breed
   * @param {Vec3} home
   */
  constructor(world, { kind, size, speed, follows }, home) {
    this.#world = world;
    this.#follows = follows;
    this.#home = home;
    // The game adds it each time that it starts, so it must not be saved.
    const attributes = { movementSpeed: speed };
    this.body = world.addBody({ position: home, kind, size, attributes, temporary: true });
  }

  /** @param {Body[]} players */
  tick(players) {
    if (this.#follows) this.#chooseLeader(players);
    if (!this.#leader && this.#path?.done) this.#dropPath();
    if (!this.#path) this.#pauseOrSetOff();
    this.body.step(this.#path?.nextInput());
  }

  /** @param {Body[]} players */
  #chooseLeader(players) {
    const { position } = this.body;
    const near = (/** @type {number} */ range) => this.#world.bodiesNear(position, range);
    const isKept = this.#leader && near(LOSING_RANGE).includes(this.#leader);
    const leader = isKept
      ? this.#leader
      : near(GREETING_RANGE).find((body) => players.includes(body));
    if (leader === this.#leader) return;
    this.#leader = leader;
    this.#home = position;
    this.#pause = 0;
    this.#dropPath();
  }

  #pauseOrSetOff() {
    if (this.#pause-- > 0) return;
    this.#pause = Math.random() * LONGEST_PAUSE;
    const goal = this.#leader ?? cellNear(this.#home);
    this.#path = this.#world.findPath(this.body, goal, { ...SEARCH, sprint: !!this.#leader });
  }

  #dropPath() {
    this.#path?.free();
    this.#path = null;
  }
}
