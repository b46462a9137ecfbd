import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { Handles } from "./handles.js";
import { checkReady } from "./memory.js";
import { isAlive } from "./owners.js";
import { sceneOf } from "./scene.js";

/** @import { Bounds, Quaternion, StepEvents, Vec3 } from "./types/index.js" */

/** @type {WeakMap<object, Handles<Collider>>} */
const members = new WeakMap();

/** @type {(world: object, id: number) => Collider} */
export function colliderOf(world, id) {
  let handles = members.get(world);
  if (!handles) {
    const listPresent = () => calls.sceneColliders(sceneOf(world));
    handles = new Handles((id) => new Collider(world, id), listPresent);
    members.set(world, handles);
  }
  return handles.of(id);
}

/**
 * Puts each collider in place of its id.
 * @type {(world: object, events: any) => StepEvents}
 */
export function withColliders(world, events) {
  events.standingOn &&= colliderOf(world, events.standingOn);
  events.blockedBy &&= colliderOf(world, events.blockedBy);
  events.pushedBy &&= colliderOf(world, events.pushedBy);
  events.crushedBy &&= colliderOf(world, events.crushedBy);
  return events;
}

/** A solid thing that the host moves, such as a lift or a crate, from `World.addCollider`. */
export class Collider {
  /** @type {object | undefined} */
  #world;
  #id;

  /**
   * @param {object} world
   * @param {number} id
   */
  constructor(world, id) {
    this.#world = world;
    this.#id = id;
  }

  #scene() {
    if (!this.#world) throw new VoxrtError("stale_id", "this collider has been removed");
    return sceneOf(this.#world);
  }

  /** The number that names it, also on a server's clients and in the arrays of `raycastAll`. */
  get id() {
    return this.#id;
  }

  /**
   * Where its origin is. For a collider with a `size`, that is the middle of its base.
   * @returns {Vec3}
   */
  get position() {
    return calls.sceneGetCollider(this.#scene(), this.#id).position;
  }

  /**
   * How it is turned about its origin.
   * @returns {Quaternion}
   */
  get rotation() {
    return calls.sceneGetCollider(this.#scene(), this.#id).rotation;
  }

  /**
   * A box around all of it.
   * @returns {Bounds}
   */
  get bounds() {
    return calls.sceneGetCollider(this.#scene(), this.#id).bounds;
  }

  /**
   * A copy of its boxes, from its origin and not turned.
   * @returns {Bounds[]}
   */
  get boxes() {
    return calls.sceneColliderBoxes(this.#scene(), this.#id);
  }

  /** A copy of its triangles likewise, as nine numbers for each. */
  get triangles() {
    return calls.sceneColliderTriangles(this.#scene(), this.#id);
  }

  /**
   * Moves it to where it is by the end of this tick. It carries, pushes or crushes bodies at once, and
   * their next steps report that. So move colliders before bodies.
   * @param {Vec3} position
   * @param {{ rotation?: Quaternion, teleport?: boolean }} [options] With `teleport` it appears there,
   *   and moves no body.
   */
  moveTo(position, options) {
    const how = check.options(options, ["rotation", "teleport"]);
    calls.sceneMoveCollider(this.#scene(), this.#id, { ...how, position });
  }

  /** Takes it out of its world. To remove it twice is harmless, and any other use is an error. */
  remove() {
    checkReady();
    const world = this.#world;
    this.#world = undefined;
    if (!world || !isAlive(world)) return;
    members.get(world)?.forget(this.#id);
    try {
      calls.sceneRemoveCollider(sceneOf(world), this.#id);
    } catch (error) {
      // A new epoch has removed it already.
      if (/** @type {VoxrtError} */ (error).code !== "stale_id") throw error;
    }
  }
}
