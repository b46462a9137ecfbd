// The set route of F3: up to a height, and then a sprint along +Z, which is recorded.

import { lookFromDirection } from "voxrt";
import { warn } from "./ui/notices.js";

/** @import { BodyState, Client, Input, Vec3 } from "voxrt" */
/** @import { Meter } from "./meter.js" */

const PLAYER = { width: 0.6, height: 1.8 };
const ALTITUDE = 160;
const FLIGHT_MS = 30_000;
const LOOK = { yaw: 0, pitch: 20 };
/** It climbs for terrain that is this many blocks ahead, and waits to get over what is this near. */
const FAR_AHEAD = 48;
const NEAR_AHEAD = 20;
/** It keeps this many blocks of air under it. */
const CLEARANCE = 4;
/** What is further above than this many blocks is no roof. */
const HEADROOM = 256;
/** From under a roof, it looks this many blocks to each side for the open sky. */
const SEARCH_RADIUS = 32;
const SEARCH_DIRECTIONS = 16;
/** The way out is checked for a body that is this much wider on each side, as flight drifts. */
const DRIFT = 0.3;
/** Flight that has ended is started again after this many ms, by when the last try has shown. */
const TAKE_OFF_MS = 500;

/** @type {(point: Vec3, step: Partial<Vec3>) => Vec3} */
const moved = (point, { x = 0, y = 0, z = 0 }) => ({
  x: point.x + x,
  y: point.y + y,
  z: point.z + z,
});

export class Route {
  isActive = false;
  /** When the recorded flight began. @type {number | undefined} */
  #levelSince;
  #nextTakeOff = 0;
  /** The place under the open sky that it is heading for. @type {Vec3 | undefined} */
  #exit;
  #client;
  #meter;

  /** @param {Client} client @param {Meter} meter */
  constructor(client, meter) {
    this.#client = client;
    this.#meter = meter;
  }

  start() {
    this.stop();
    this.isActive = true;
  }

  /** Hands the controls back, and ends any recording that it has begun. */
  stop() {
    if (this.#levelSince !== undefined) this.#meter.stopRecording();
    this.isActive = false;
    this.#levelSince = undefined;
    this.#exit = undefined;
  }

  /**
   * @param {BodyState} body
   * @returns {Input}
   */
  steer({ position, flying, mayFly }) {
    const now = performance.now();
    if (!mayFly) return this.#giveUp("you may not fly here");
    if (!flying && now > this.#nextTakeOff) {
      this.#nextTakeOff = now + TAKE_OFF_MS;
      this.#client.toggleFlight();
    }
    if (now - (this.#levelSince ?? now) > FLIGHT_MS) this.stop();

    const isLow = position.y < ALTITUDE;
    const mustWait = isLow || this.#hasTerrainAhead(position, NEAR_AHEAD);
    if (mustWait && this.#isBlocked(position, { y: HEADROOM })) return this.#leaveRoof(position);
    this.#exit = undefined;
    if (this.isActive && !mustWait && this.#levelSince === undefined) {
      this.#levelSince = now;
      this.#meter.startRecording();
    }
    const jump = mustWait || this.#hasTerrainAhead(position, FAR_AHEAD);
    return { ...LOOK, forward: mustWait ? 0 : 1, sprint: flying, jump };
  }

  /** @type {(position: Vec3) => Input} */
  #leaveRoof(position) {
    if (!this.#exit || this.#isBlocked(position, this.#wayTo(this.#exit, position))) {
      this.#exit = this.#findExit(position);
    }
    if (this.#exit) {
      const { yaw } = lookFromDirection(this.#wayTo(this.#exit, position));
      return { ...LOOK, yaw, forward: 0.5 };
    }
    // Higher up, the way to the side may be free.
    if (!this.#isBlocked(position, { y: 0.1 })) return { ...LOOK, jump: true };
    return this.#giveUp("there is no straight way from here to the open sky");
  }

  /** @type {(exit: Vec3, position: Vec3) => Vec3} */
  #wayTo(exit, position) {
    return { x: exit.x - position.x, y: 0, z: exit.z - position.z };
  }

  /**
   * The nearest place under the open sky that a level flight reaches.
   * @type {(position: Vec3) => Vec3 | undefined}
   */
  #findExit(position) {
    let rays = Array.from({ length: SEARCH_DIRECTIONS }, (_, index) => {
      const angle = (2 * Math.PI * index) / SEARCH_DIRECTIONS;
      return { end: position, step: { x: Math.sin(angle), z: Math.cos(angle) } };
    });
    for (let distance = 0; distance < SEARCH_RADIUS; distance++) {
      rays = rays
        .filter(({ end, step }) => !this.#isBlocked(end, step))
        .map(({ end, step }) => ({ end: moved(end, step), step }));
      const open = rays.find(({ end }) => !this.#isBlocked(end, { y: HEADROOM }, DRIFT));
      if (open) return open.end;
    }
    return undefined;
  }

  /** @type {(position: Vec3, distance: number) => boolean} */
  #hasTerrainAhead(position, distance) {
    const isBlockedAt = (/** @type {number} */ y) =>
      this.#isBlocked(moved(position, { y }), { z: distance });
    return [0, -CLEARANCE / 2, -CLEARANCE].some(isBlockedAt);
  }

  /**
   * Whether a player's box hits something that is known on its way.
   * @type {(feet: Vec3, motion: Partial<Vec3>, margin?: number) => boolean}
   */
  #isBlocked(feet, motion, margin = 0) {
    const half = PLAYER.width / 2 + margin;
    const min = moved(feet, { x: -half, z: -half });
    const max = moved(feet, { x: half, y: PLAYER.height, z: half });
    const { blocked, unknown } = this.#client.world.sweep(min, max, {
      x: 0,
      y: 0,
      z: 0,
      ...motion,
    });
    return !unknown && (blocked.x || blocked.y || blocked.z);
  }

  /** @type {(cause: string) => Input} */
  #giveUp(cause) {
    warn(`The route has stopped: ${cause}.`);
    this.stop();
    return LOOK;
  }
}
