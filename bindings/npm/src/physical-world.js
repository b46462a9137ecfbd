import { bodyOf, idOfBody, stateAndInfo } from "./body.js";
import * as check from "./check.js";
import { colliderOf, withColliders } from "./collider.js";
import * as calls from "./generated/calls.js";
import { idsOf, stepFlat, withEvents, withHandles } from "./many-bodies.js";
import { Resource } from "./owners.js";
import { findPath } from "./path.js";
import { sceneOf } from "./scene.js";

/** @import { Body } from "./body.js" */
/** @import { BodyArrays, BodyEvents, BodyList, BodyOptions, BoxSweep, ColliderOptions, FlatSteps, Input, Overlap, Playout, Ray, RayHit, RayHits, Rays, Region, StepEvents, Vec3 } from "./types/index.js" */

/** The part of a `World` that has to do with movement: its bodies, rays, regions and colliders. */
export class PhysicalWorld extends Resource {
  // Bodies

  /**
   * Adds a player, or with `size`, a mob or an item. Unless it is `temporary`, it is saved with the
   * world, and a world from `World.open` unloads and loads it with its column.
   * @param {BodyOptions | Uint8Array} [state] What differs from a player at rest at the origin, or
   *   the bytes of a saved body.
   */
  addBody(state = {}) {
    if (state instanceof Uint8Array) return bodyOf(this, calls.worldAddSavedBody(this, state));
    return bodyOf(this, calls.worldAddNewBody(this, ...stateAndInfo(this, state)));
  }

  /**
   * The body with an id, or `null` if there is none or it is not loaded.
   * @param {number} id
   */
  body(id) {
    return id !== 0 && calls.worldHasBody(this, id) ? bodyOf(this, id) : null;
  }

  /** Every body that is loaded, oldest first. */
  bodies() {
    return this.#bodiesOf(calls.worldBodies(this));
  }

  /**
   * The bodies whose boxes overlap or touch the one between two corners, oldest first.
   * @param {Vec3} min
   * @param {Vec3} max
   */
  bodiesIn(min, max) {
    return this.#bodiesOf(calls.worldBodiesIn(this, { min, max }));
  }

  /**
   * The bodies of whose boxes any part is within a distance of a point, oldest first.
   * @param {Vec3} point
   * @param {number} radius
   */
  bodiesNear(point, radius) {
    return this.#bodiesOf(calls.worldBodiesNear(this, point, radius));
  }

  /**
   * Finds a way for a body, or gives `null` if there is none. If the budget runs out first, or the
   * way leads into what is not loaded, there is a path all the same, whose `status` says so.
   * @param {Body} body
   * @param {Vec3 | Body} goal A cell to stand in, or a body to be near, wherever that goes.
   * @param {import("./types/index.js").PathOptions} [options]
   * @returns {import("./path.js").Path | null}
   */
  findPath(body, goal, options) {
    return findPath(/** @type {any} */ (this), body, goal, options);
  }

  /** @param {ArrayLike<number>} ids */
  #bodiesOf(ids) {
    return Array.from(ids, (id) => bodyOf(this, id));
  }

  /**
   * Reads many bodies into flat arrays.
   * @param {BodyList} [bodies] By default all, oldest first.
   * @returns {BodyArrays}
   */
  readBodies(bodies) {
    const ids = bodies === undefined ? calls.worldBodies(this) : idsOf(this, bodies);
    return { ids: new Float64Array(ids), ...calls.worldReadBodies(this, ids) };
  }

  /**
   * Moves many bodies by one tick: all of them, or on an error none. It gives the events of each.
   * @overload
   * @param {readonly { body: Body, input?: Input }[]} steps
   * @returns {StepEvents[]}
   */
  /**
   * Moves thousands, whose controls are flat arrays. It gives only those to which something happened.
   * @overload
   * @param {FlatSteps} steps
   * @returns {BodyEvents[]}
   */
  /** @param {any} steps */
  stepAll(steps) {
    if (steps?.bodies !== undefined) return withEvents(this, stepFlat(this, steps));
    const all = check.list("steps", steps);
    const ids = all.map((step) => idOfBody(this, step?.body));
    const inputs = all.map(({ input = {} }) => input);
    return calls.worldStepAll(this, ids, inputs).map((events) => withColliders(this, events));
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
    const lengths = all.map((inputs) => inputs.length);
    const { ends, ticks, events } = calls.worldPlayFrom(
      this,
      idOfBody(this, start),
      lengths,
      all.flat(),
    );
    return ends.map((state, index) => ({
      state,
      ticks: ticks[index],
      events: withColliders(this, events[index]),
    }));
  }

  // Rays and boxes

  /**
   * The first thing within a ray's reach, or `null`.
   * @param {Ray} ray
   * @returns {RayHit | null}
   */
  raycast(ray) {
    const hit = calls.worldRaycast(this, this.#withCasterId(ray));
    return hit && withHandles(this, hit);
  }

  /**
   * Casts many rays in one call, each as `raycast` would.
   * @param {Rays} rays
   * @returns {RayHits}
   */
  raycastAll(rays) {
    const hits = calls.worldRaycastAll(this, this.#withCasterId(rays));
    return {
      ...hits,
      bodies: new Float64Array(hits.bodies),
      colliders: new Float64Array(hits.colliders),
    };
  }

  /**
   * @param {Ray | Rays} ray
   * @returns {any}
   */
  #withCasterId(ray) {
    if (ray?.caster === undefined) return ray;
    const caster = idOfBody(this, ray.caster);
    return { ...ray, caster: ray.bodies === false ? undefined : caster };
  }

  /**
   * Whether a box overlaps nothing solid and no unknown cell. Touching is not overlapping.
   * @param {Vec3} min
   * @param {Vec3} max
   */
  isFree(min, max) {
    return calls.sceneIsFree(sceneOf(this), { min, max });
  }

  /**
   * All that a box overlaps: solids, triangles, colliders and then fluids.
   * @param {Vec3} min
   * @param {Vec3} max
   * @returns {Overlap[]}
   */
  overlaps(min, max) {
    return calls
      .sceneOverlaps(sceneOf(this), { min, max })
      .map((overlap) => withHandles(this, overlap));
  }

  /**
   * How far a box can move, as a body's does: up or down first, then along the longer of x and z.
   * @param {Vec3} min
   * @param {Vec3} max
   * @param {Vec3} motion
   * @returns {BoxSweep}
   */
  sweep(min, max, motion) {
    return calls.sceneSweep(sceneOf(this), { min, max }, motion);
  }

  // The host's geometry

  /**
   * Adds a solid thing that the host moves, such as a lift or a crate. It adds to the blocks, the regions
   * and the other colliders. Colliders are not saved.
   * @param {ColliderOptions} options
   */
  addCollider(options) {
    return colliderOf(this, calls.sceneAddCollider(sceneOf(this), options));
  }

  /** Every collider that has been added, or that a client has from its server. */
  movingColliders() {
    return Array.from(calls.sceneColliders(sceneOf(this)), (id) => colliderOf(this, id));
  }

  /**
   * Replaces all ground that is not blocks in a box. Bodies and rays meet it with the blocks.
   * @param {Region} region
   */
  setRegion(region) {
    const keys = ["from", "to", "epoch", "triangles", "masks", "water"];
    const { from: _from, to: _to, ...contents } = check.options(region, keys, "the region");
    calls.sceneSetRegion(sceneOf(this), {
      ...contents,
      cells: { min: region?.from, max: region?.to },
    });
  }

  /**
   * Forgets the regions' contents between two cells, so that only the blocks say what is there.
   * @param {Vec3} from
   * @param {Vec3} to
   */
  removeRegion(from, to) {
    calls.sceneRemoveRegion(sceneOf(this), { min: from, max: to });
  }

  /**
   * Begins an epoch of regions, as when a level changes. Any but the present one clears them all,
   * and the colliders too.
   * @param {number} epoch
   */
  setEpoch(epoch) {
    calls.sceneSetEpoch(sceneOf(this), epoch);
  }

  /**
   * Sets whether a cell in no region is unknown ground, even among loaded sections. Bodies,
   * projectiles, fluids and falling blocks then wait short of it, and nothing can be placed there.
   * By default it is not. The setting outlasts epochs.
   * @param {boolean} awaits
   */
  awaitRegions(awaits) {
    calls.sceneAwaitRegions(sceneOf(this), awaits);
  }
}
