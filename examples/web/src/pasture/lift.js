// A platform that rises from the ground, waits, and comes down again.

/** @import { Vec3, World } from "voxrt" */

const SIZE = { x: 3, y: 0.5, z: 3 };
/** In blocks per tick. */
const SPEED = 0.1;
/** The ticks that it takes each way, and those that it waits at each end. */
const TRIP_TICKS = 120;
const WAIT_TICKS = 60;
/** How far above the top of its way there must be room, for a rider. */
const HEADROOM = 3;

/**
 * The corners of the space that a lift passes through between two heights.
 * @type {(base: Vec3, bottom: number, top: number) => [Vec3, Vec3]}
 */
const shaft = ({ x, z }, bottom, top) => [
  { x: x - SIZE.x / 2, y: bottom, z: z - SIZE.z / 2 },
  { x: x + SIZE.x / 2, y: top, z: z + SIZE.z / 2 },
];

export class Lift {
  #world;
  #base;
  #collider;
  /** How far it is in its round: waiting below, rising, waiting above, and sinking. */
  #ticks = 0;

  /** @type {(world: World, base: Vec3) => boolean} */
  static hasRoom(world, base) {
    return world.isFree(...shaft(base, base.y, base.y + SPEED * TRIP_TICKS + HEADROOM));
  }

  /**
   * @param {World} world
   * @param {Vec3} base
   */
  constructor(world, base) {
    this.#world = world;
    this.#base = base;
    this.#collider = world.addCollider({ size: SIZE, position: base });
  }

  tick() {
    const halfRound = WAIT_TICKS + TRIP_TICKS;
    const next = (this.#ticks + 1) % (2 * halfRound);
    const travelled = Math.max(0, (next % halfRound) - WAIT_TICKS);
    const isSinking = next >= halfRound;
    const y = this.#base.y + SPEED * (isSinking ? TRIP_TICKS - travelled : travelled);

    // It waits for whoever is under it, and so crushes no one.
    if (isSinking && this.#world.bodiesIn(...shaft(this.#base, y - SPEED, y)).length > 0) return;
    this.#ticks = next;
    this.#collider.moveTo({ ...this.#base, y });
  }
}
