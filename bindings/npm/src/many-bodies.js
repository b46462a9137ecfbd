// Lists of bodies on their way to the module, and results with ids on their way back.

import { bodyOf, idOfBody, markRemoved, withShooter } from "./body.js";
import * as check from "./check.js";
import { colliderOf, withColliders } from "./collider.js";
import * as calls from "./generated/calls.js";

/** @import { BodyEvents, BodyList, FlatSteps, TickReport } from "./types/index.js" */

const AXES = /** @type {const} */ (["forward", "strafe", "yaw", "pitch"]);
/** In the order of their bits. */
const KEYS = /** @type {const} */ (["jump", "sneak", "sprint"]);

/** @type {(world: object, bodies: BodyList) => number[]} */
export function idsOf(world, bodies) {
  if (bodies instanceof Float64Array) return Array.from(bodies);
  const idOf = (/** @type {any} */ body) =>
    typeof body === "number" ? body : idOfBody(world, body);
  return check.list("bodies", /** @type {any} */ (bodies)).map(idOf);
}

/**
 * A control as a list with an item for each body, or one for all, or none.
 * @type {(name: string, control: any, count: number) => any}
 */
function listOf(name, control, count) {
  if (control === undefined) return [];
  if (typeof control !== "object") return [control];
  return control?.length === count
    ? control
    : check.refuse(name, `one value, or a list of ${count}`, control);
}

/** @type {(world: object, steps: FlatSteps) => unknown[]} */
export function stepFlat(world, steps) {
  check.options(steps, ["bodies", ...AXES, ...KEYS], "the steps");
  const ids = idsOf(world, steps.bodies);
  const [forward, strafe, yaw, pitch] = AXES.map((name) => listOf(name, steps[name], ids.length));
  const keys = new Uint8Array(ids.length);
  for (const [bit, name] of KEYS.entries()) {
    const given = steps[name];
    const held = listOf(
      name,
      typeof given === "object" ? given : check.flag(name, given),
      ids.length,
    );
    for (let index = 0; index < keys.length; index++) {
      if (held[held.length === 1 ? 0 : index]) keys[index] |= 1 << bit;
    }
  }
  return calls.worldStepFlat(world, ids, forward, strafe, yaw, pitch, keys);
}

/**
 * Puts the body and the collider of a hit or an overlap in place of their ids.
 * @type {(world: object, found: any) => any}
 */
export function withHandles(world, found) {
  if (found.body) found.body = bodyOf(world, found.body);
  if (found.collider) found.collider = colliderOf(world, found.collider);
  return found;
}

/** @type {(world: object, list: any[]) => BodyEvents[]} */
export const withEvents = (world, list) =>
  list.map(({ body, events }) => ({
    body: bodyOf(world, body),
    events: withColliders(world, events),
  }));

/**
 * The same for a projectile's hit.
 * @type {(world: object, arrival: any) => any}
 */
export function withArrival(world, arrival) {
  arrival.projectile = bodyOf(world, arrival.projectile);
  withShooter(world, arrival.info);
  withHandles(world, arrival.hit);
  if (!arrival.isStuck) markRemoved(arrival.projectile);
  return arrival;
}

/** @type {(world: object, report: any) => TickReport} */
export function withBodies(world, report) {
  report.events = withEvents(world, report.events);
  report.hits = report.hits.map((/** @type {unknown} */ arrival) => withArrival(world, arrival));
  report.expired = Array.from(report.expired, (id) => bodyOf(world, id));
  report.expired.forEach(markRemoved);
  return report;
}
