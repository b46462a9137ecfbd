import { bodies } from "./body.js";
import * as check from "./check.js";
import { Handles, Resource, wasm } from "./wasm.js";

/** @import { RawClock } from "../wasm/voxrt.js" */
/** @import { Body } from "./body.js" */
/** @import { Look, Vec3 } from "./types/index.js" */

/** @type {Handles<RawClock>} */
const clocks = new Handles("clock");

/** Turns the time between frames into ticks of 50 ms, and says where to draw from in between. */
export class Clock extends Resource {
  constructor() {
    super();
    clocks.set(this, new (wasm().RawClock)());
  }

  /**
   * Adds the time since the last frame, and returns how many ticks to run now: at most five.
   * @param {number} seconds
   */
  advance(seconds) {
    return clocks.get(this).advance(check.number("seconds", seconds));
  }

  /** How much of the next tick has passed, from 0 to just under 1. */
  get fraction() {
    return clocks.get(this).fraction();
  }

  /**
   * Where to put the camera in this frame.
   * @param {Body} body
   * @returns {Vec3}
   */
  eye(body) {
    bodies.get(body);
    return body.eyeAt(this.fraction);
  }

  free() {
    clocks.take(this)?.free();
  }
}

/**
 * The unit vector of a yaw and a pitch.
 * @param {Look} look
 * @returns {Vec3}
 */
export function lookDirection(look) {
  const yaw = check.number("yaw", look?.yaw, -1e38, 1e38);
  return check.vec3(wasm().look_direction(yaw, check.number("pitch", look.pitch, -90, 90)));
}

/**
 * The yaw and pitch of a direction of any length.
 * @param {Vec3} direction
 * @returns {Look}
 */
export function lookFromDirection(direction) {
  const [yaw, pitch] = wasm().look_along(...check.point("direction", direction));
  return { yaw, pitch };
}
