import { Body } from "./body.js";
import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { Resource, tie } from "./owners.js";

/** @import { Look, Vec3 } from "./types/index.js" */

/** Turns the time between frames into ticks of 50 ms, and says where to draw from in between. */
export class Clock extends Resource {
  constructor() {
    super();
    tie(this, calls.clockNew());
  }

  /**
   * Adds the time since the last frame, and returns how many ticks to run now: at most five.
   * @param {number} seconds
   */
  advance(seconds) {
    return calls.clockAdvance(this, seconds).ticks;
  }

  /** How much of the next tick has passed, from 0 to just under 1. */
  get fraction() {
    return calls.clockAdvance(this, 0).fraction;
  }

  /**
   * Where to put the camera in this frame.
   * @param {Body} body
   * @returns {Vec3}
   */
  eye(body) {
    if (!(body instanceof Body)) check.refuse("body", "a body that voxrt made", body);
    return body.eyeAt(this.fraction);
  }
}

/**
 * The unit vector of a yaw and a pitch.
 * @param {Look} look
 * @returns {Vec3}
 */
export function lookDirection(look) {
  const yaw = check.number("yaw", look?.yaw, -1e38, 1e38);
  return calls.lookDirection({ yaw, pitch: check.number("pitch", look.pitch, -90, 90) });
}

/**
 * The yaw and pitch of a direction of any length.
 * @param {Vec3} direction
 * @returns {Look}
 */
export function lookFromDirection(direction) {
  return calls.lookFromDirection(direction);
}
