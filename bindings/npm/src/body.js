import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { fieldsOfBodyState } from "./generated/values.js";
import { checkReady, Layers } from "./memory.js";
import { isAlive } from "./owners.js";

/** @import { BodyChanges, BodyState, Bounds, Input, StepEvents, Vec3 } from "./types/index.js" */

/**
 * The world and the id of each body, or `null` once it has been removed.
 * @type {WeakMap<object, { world: object, id: number } | null>}
 */
const addresses = new WeakMap();
/**
 * The bodies of each world by their ids, so that a body is always the same object.
 * @type {WeakMap<object, Map<number, Body>>}
 */
const members = new WeakMap();

/** @param {object} body */
function addressOf(body) {
  const address = addresses.get(body);
  if (address) return address;
  if (address === null) throw new VoxrtError("stale_id", "this body has been freed");
  throw new VoxrtError("invalid_argument", "expected a body that voxrt made");
}

/** @type {(world: object, id: number) => Body} */
export function bodyOf(world, id) {
  const known = members.get(world) ?? new Map();
  if (!known.has(id)) {
    members.set(world, known.set(id, new Body()));
    addresses.set(known.get(id), { world, id });
  }
  return known.get(id);
}

/** @type {(world: object, body: Body) => number} */
export function idOfBody(world, body) {
  const address = addressOf(body);
  return address.world === world ? address.id : check.refuse("a body", "of this world", body);
}

/** @type {(world: object, id: number) => void} */
export function forgetBody(world, id) {
  members.get(world)?.delete(id);
}

/** Has each field of the state, as a property that reads and changes the body. */
const Fields = /** @type {new () => BodyState} */ (class {});

// What is read is a copy. It is frozen, so that a change to it fails and is not silently lost.
for (const [name, read] of Object.entries(fieldsOfBodyState)) {
  Object.defineProperty(Fields.prototype, name, {
    get() {
      const { world, id } = addressOf(this);
      return calls.worldGetBody(world, id, read);
    },
    set(value) {
      if (value === undefined) check.refuse(name, "given", value);
      const { world, id } = addressOf(this);
      if (name === "position") calls.worldTeleportBody(world, id, value);
      else this.set({ [name]: value });
    },
  });
}

/**
 * A player, a mob or an item, from `World.addBody`. Each of its fields can be set; setting
 * `position` teleports it, which ends its fall.
 */
export class Body extends Fields {
  /**
   * Moves it by one tick of 50 ms.
   * @param {Input} [input]
   * @returns {StepEvents}
   */
  step(input) {
    const { world, id } = addressOf(this);
    return calls.worldStep(world, id, input);
  }

  /**
   * A copy of its fields. To go on exactly from a saved body, use `toBytes`.
   * @returns {Readonly<BodyState>}
   */
  get state() {
    const { world, id } = addressOf(this);
    return calls.worldGetBody(world, id);
  }

  /**
   * Changes any fields, all or none, or restores the whole body from `toBytes`.
   * @param {BodyChanges | Uint8Array} changes
   */
  set(changes) {
    const { world, id } = addressOf(this);
    if (changes instanceof Uint8Array) calls.worldRestoreBody(world, id, changes);
    else calls.worldSetBody(world, id, new Layers(this.state, changes));
  }

  /**
   * The whole body, as bytes that every later release reads, in any language.
   * @returns {Uint8Array}
   */
  toBytes() {
    const { world, id } = addressOf(this);
    return calls.worldBodyBytes(world, id);
  }

  /**
   * Adds to its velocity, as a knock or an explosion does.
   * @param {Vec3} impulse
   */
  addImpulse(impulse) {
    const { world, id } = addressOf(this);
    calls.worldPushBody(world, id, impulse);
  }

  /**
   * The position of its eyes.
   * @returns {Vec3}
   */
  get eye() {
    return this.eyeAt(1);
  }

  /**
   * The position of its eyes between the tick before the last, at 0, and the last, at 1.
   * @param {number} fraction
   * @returns {Vec3}
   */
  eyeAt(fraction) {
    const { world, id } = addressOf(this);
    return calls.worldBodyEye(world, id, fraction);
  }

  /**
   * Its box.
   * @returns {Bounds}
   */
  get bounds() {
    const { world, id } = addressOf(this);
    return calls.worldBodyBounds(world, id);
  }

  /** Takes it out of its world. To remove it twice is harmless, and any other use is an error. */
  remove() {
    checkReady();
    const address = addresses.get(this);
    if (!address) return;
    addresses.set(this, null);
    forgetBody(address.world, address.id);
    if (isAlive(address.world)) calls.worldRemoveBody(address.world, address.id);
  }
}
