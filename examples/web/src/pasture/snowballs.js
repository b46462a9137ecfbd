// Snowballs, and what they and punches do to creatures.

/** @import { Body, Vec3, World } from "voxrt" */

/** The ticks that a throw is meant to take. */
const FLIGHT_TICKS = 16;
const GRAVITY = 0.03;

/**
 * Lobs one from a body's eyes at where another's are now.
 * @type {(world: World, thrower: Body, target: Body) => Body}
 */
export function throwSnowball(world, thrower, target) {
  const [from, to] = [thrower.eye, target.eye];
  return world.addBody({
    position: from,
    velocity: {
      x: (to.x - from.x) / FLIGHT_TICKS,
      y: (to.y - from.y) / FLIGHT_TICKS + (GRAVITY * FLIGHT_TICKS) / 2,
      z: (to.z - from.z) / FLIGHT_TICKS,
    },
    size: { width: 0.25, height: 0.25 },
    kind: "snowball",
    projectile: { shooter: thrower, gravity: GRAVITY },
    temporary: true,
  });
}

/**
 * A blow from straight above has no direction, and does nothing.
 * @type {(body: Body, direction: Vec3) => void}
 */
export function strike(body, direction) {
  if (Math.hypot(direction.x, direction.z) > 1e-6) body.knockBack(direction);
}
