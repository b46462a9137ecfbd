// The second part of `World`: its bodies, and what rays and boxes meet in it.

import { Body, bodies } from "./body.js";
import {
  EVENTS_LENGTH,
  inputNumbers,
  readEvents,
  readState,
  STATE,
  stateArguments,
} from "./body-state.js";
import * as check from "./check.js";
import { WorldBlocks, worlds } from "./world-blocks.js";

/** @import { BodyChanges, BoxSweep, Input, Overlap, Playout, Ray, RayHit, Region, StepEvents, Vec3 } from "./types/index.js" */

const KINDS = /** @type {const} */ (["block", "fluid", "geometry", "body", "unknown"]);
export const FACES = /** @type {const} */ (["down", "up", "north", "south", "west", "east"]);
const RAY_KEYS = ["origin", "direction", "reach", "shape", "fluids", "bodies", "caster"];

/** @type {(vectors: Record<string, any>) => Float64Array} */
const points = (vectors) =>
  new Float64Array(Object.entries(vectors).flatMap(([name, vector]) => check.point(name, vector)));

/** @type {(hit: ArrayLike<number>) => Omit<RayHit, "body">} */
export function readHit(hit) {
  return {
    kind: KINDS[hit[0]],
    position: check.vec3(hit, 6),
    block: hit[1],
    point: check.vec3(hit, 9),
    normal: check.vec3(hit, 12),
    face: FACES[hit[2]],
    distance: hit[3],
    inside: !!hit[4],
  };
}

/** @type {WeakMap<WorldBodies, Map<number, Body>>} */
export const members = new WeakMap();

/** @type {(world: WorldBodies, id: number) => Body} */
export function bodyOf(world, id) {
  const known = members.get(world) ?? new Map();
  if (!known.has(id)) {
    const forget = () => {
      known.delete(id);
      if (worlds.has(world)) worlds.get(world).remove_body(id);
    };
    members.set(world, known.set(id, new Body()));
    bodies.set(known.get(id), { world: () => worlds.get(world), id, forget });
  }
  return known.get(id);
}

export class WorldBodies extends WorldBlocks {
  /** @param {Body} body */
  #idOf(body) {
    const { id } = bodies.get(body);
    return members.get(this)?.get(id) === body ? id : check.refuse("a body", "of this world", body);
  }

  /**
   * Adds a player, or with `size`, a mob or an item.
   * @param {BodyChanges | Uint8Array} [state] What differs from a player at rest at the origin, or
   *   the bytes of a saved body.
   */
  addBody(state) {
    return bodyOf(this, worlds.get(this).add_body(...stateArguments(state)));
  }

  /** Every body, oldest first. */
  bodies() {
    return Array.from(worlds.get(this).body_ids(), (id) => bodyOf(this, id));
  }

  /**
   * Moves many bodies by one tick: all of them, or on an error none.
   * @param {readonly { body: Body, input?: Input }[]} steps
   * @returns {StepEvents[]}
   */
  stepAll(steps) {
    const all = check.list("steps", steps);
    const ids = new Float64Array(all.map((step) => this.#idOf(step?.body)));
    const inputs = new Float32Array(all.flatMap((step) => inputNumbers(step.input)));
    return check.records(worlds.get(this).step_all(ids, inputs), EVENTS_LENGTH, readEvents);
  }

  /**
   * Plays each sequence of inputs from where a body is, for a bot that searches. Nothing moves.
   * @param {Body} start
   * @param {readonly (readonly Input[])[]} sequences
   * @returns {Playout[]}
   */
  play(start, sequences) {
    let bytes = 0;
    const all = check.list("sequences", sequences).map((inputs) => {
      const ticks = check.list("a sequence", inputs);
      bytes += 2048 + 64 * ticks.length;
      check.fits("sequences", bytes);
      return ticks;
    });
    const lengths = new Uint32Array(all.map((inputs) => inputs.length));
    const inputs = new Float32Array(all.flat().flatMap(inputNumbers));
    const ends = worlds.get(this).play(this.#idOf(start), inputs, lengths);
    return check.records(ends, 1 + EVENTS_LENGTH + STATE.length, (_, at) => ({
      ticks: ends[at],
      events: readEvents(ends, at + 1),
      state: readState(ends, at + 1 + EVENTS_LENGTH),
    }));
  }

  /**
   * The first thing within a ray's reach, or `null`.
   * @param {Ray} ray
   * @returns {RayHit | null}
   */
  raycast(ray) {
    const given = check.options(ray, RAY_KEYS, "the ray");
    const { origin, direction, reach, shape = "outline", caster } = given;
    const casterId = caster === undefined ? 0 : this.#idOf(caster);
    const hit = worlds
      .get(this)
      .raycast(
        points({ origin, direction }),
        check.number("reach", reach),
        check.choice("shape", shape, ["outline", "collision"]) === 1,
        check.flag("fluids", given.fluids),
        check.flag("bodies", given.bodies, caster !== undefined) ? casterId : undefined,
      );
    return hit ? { ...readHit(hit), body: hit[5] ? bodyOf(this, hit[5]) : null } : null;
  }

  /**
   * Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping.
   * @param {Vec3} min
   * @param {Vec3} max
   */
  isFree(min, max) {
    return worlds.get(this).is_free(points({ min, max }));
  }

  /**
   * All that a box overlaps: solids, then triangles, then fluids.
   * @param {Vec3} min
   * @param {Vec3} max
   * @returns {Overlap[]}
   */
  overlaps(min, max) {
    return check.records(worlds.get(this).overlaps(points({ min, max })), 5, (all, at) => ({
      kind: KINDS[all[at + 3]],
      position: check.vec3(all, at),
      block: all[at + 4],
    }));
  }

  /**
   * How far a box can move, as a body's does: up or down first, then along the longer of x and z.
   * @param {Vec3} min
   * @param {Vec3} max
   * @param {Vec3} motion
   * @returns {BoxSweep}
   */
  sweep(min, max, motion) {
    const all = worlds.get(this).sweep(points({ min, max, motion }));
    const blocked = { x: !!all[3], y: !!all[4], z: !!all[5] };
    return {
      motion: check.vec3(all),
      blocked,
      unknown: all.length > 6 ? check.vec3(all, 6) : null,
    };
  }

  /**
   * Replaces all ground that is not blocks in a box. Bodies and rays meet it with the blocks.
   * @param {Region} region
   */
  setRegion(region) {
    const keys = ["from", "to", "epoch", "triangles", "masks", "water"];
    const {
      epoch,
      triangles = [],
      masks = [],
      water = [],
    } = check.options(region, keys, "the region");
    const all = check.list("masks", masks);
    const layers = new Uint8Array(all.length * 64);
    for (const [index, mask] of all.entries()) {
      const rows = check.bytes("a mask's rows", mask?.rows);
      if (rows.length !== 64) check.refuse("the length of a mask's rows", "64", rows.length);
      layers.set(rows, index * 64);
    }
    worlds
      .get(this)
      .set_region(
        check.box(region?.from, region?.to),
        epoch === undefined ? epoch : check.whole("epoch", epoch),
        check.array("triangles", triangles, Float64Array, 9),
        new Int32Array(all.flatMap((mask) => check.cell("a mask's cell", mask.cell))),
        new BigUint64Array(layers.buffer),
        check.array("water", water, Float64Array),
      );
  }

  /**
   * Forgets the regions' contents between two cells, so that only the blocks say what is there.
   * @param {Vec3} from
   * @param {Vec3} to
   */
  removeRegion(from, to) {
    worlds.get(this).remove_region(check.box(from, to));
  }

  /**
   * Begins an epoch of regions, as when a level changes. Any but the present one clears them all.
   * @param {number} epoch
   */
  setEpoch(epoch) {
    worlds.get(this).set_epoch(check.whole("epoch", epoch));
  }
}
