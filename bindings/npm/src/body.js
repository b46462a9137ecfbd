import * as check from "./check.js";
import { withColliders } from "./collider.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { fieldsOfBodyState } from "./generated/values.js";
import { Handles } from "./handles.js";
import { checkReady, Layers } from "./memory.js";
import { isAlive } from "./owners.js";

/** @import { Actor, BodyChanges, BodyInfo, BodyOptions, BodyState, Bounds, Input, StepEvents, Vec3 } from "./types/index.js" */

/**
 * The world and the id of each body, or `null` once it has been removed.
 * @type {WeakMap<object, { world: object, id: number } | null>}
 */
const addresses = new WeakMap();
/**
 * The id of each, also once it has been removed.
 * @type {WeakMap<object, number>}
 */
const ids = new WeakMap();
/** @type {WeakMap<object, Handles<Body>>} */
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
  let handles = members.get(world);
  if (!handles) {
    handles = new Handles(
      (id) => {
        const body = new Body();
        addresses.set(body, { world, id });
        ids.set(body, id);
        return body;
      },
      () => calls.worldBodies(world),
    );
    members.set(world, handles);
  }
  return handles.of(id);
}

/** @type {(world: object, body: Body) => number} */
export function idOfBody(world, body) {
  const address = addressOf(body);
  return address.world === world ? address.id : check.refuse("a body", "of this world", body);
}

/**
 * Has a handle say that its body has been removed.
 * @param {Body} body
 */
export function markRemoved(body) {
  const address = addresses.get(body);
  if (address) members.get(address.world)?.forget(address.id);
  addresses.set(body, null);
}

/**
 * Splits what is given for a body into its state and its info, as the calls take them.
 * @param {object} world
 * @param {any} given
 * @returns {[BodyChanges, any]}
 */
export function stateAndInfo(world, given) {
  const { kind, data, temporary, passive, projectile, ...state } = check.object("the body", given);
  const info = Object.entries({ kind, data, temporary, passive, projectile });
  const changes = Object.fromEntries(info.filter(([, value]) => value !== undefined));
  if (projectile === true) changes.projectile = {};
  else if (projectile === false || projectile === null) changes.projectile = undefined;
  else if (projectile?.shooter) {
    changes.projectile = { ...projectile, shooter: idOfBody(world, projectile.shooter) };
  }
  return [state, changes];
}

/**
 * Puts the shooter of a projectile in place of its id.
 * @type {(world: object, info: any) => BodyInfo}
 */
export function withShooter(world, info) {
  if (info.projectile?.shooter) info.projectile.shooter = bodyOf(world, info.projectile.shooter);
  return info;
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
    return withColliders(world, calls.worldStep(world, id, input));
  }

  /** The number that names it. It stays the same when the body is unloaded, saved and loaded. */
  get id() {
    return /** @type {number} */ (ids.get(this));
  }

  /**
   * A copy of its kind and data, and of how its world treats it. `set` changes them.
   * @returns {BodyInfo}
   */
  get info() {
    const { world, id } = addressOf(this);
    return withShooter(world, calls.worldGetBodyInfo(world, id));
  }

  /** A name of the host's for what it is, of up to 64 bytes. A server tells it to clients. */
  get kind() {
    return this.info.kind;
  }

  set kind(kind) {
    this.set({ kind });
  }

  /** A copy of the host's own bytes. To change them, assign new ones. */
  get data() {
    return this.info.data;
  }

  set data(data) {
    this.set({ data });
  }

  /** Whether it is left out of saves, and stays when its column is unloaded. */
  get temporary() {
    return this.info.temporary;
  }

  set temporary(temporary) {
    this.set({ temporary });
  }

  /** Whether it is in its world: not removed, and not unloaded with its column. */
  get exists() {
    const address = addresses.get(this);
    return !!address && isAlive(address.world) && calls.worldHasBody(address.world, address.id);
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
   * @param {BodyOptions | Uint8Array} changes
   */
  set(changes) {
    const { world, id } = addressOf(this);
    if (changes instanceof Uint8Array) {
      calls.worldRestoreBody(world, id, changes);
      return;
    }
    const [state, info] = stateAndInfo(world, changes);
    const hasInfo = Object.keys(info).length > 0;
    const newInfo = hasInfo ? { ...calls.worldGetBodyInfo(world, id), ...info } : undefined;
    if (newInfo) newInfo.projectile ??= undefined;
    calls.worldChangeBody(world, id, new Layers(this.state, state), newInfo);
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
   * Knocks it back as a blow does in the game, along the level part of `direction`. It keeps half of its
   * speed, and hops if it is on the ground.
   * @param {Vec3} direction
   * @param {number} [strength] By default that of a plain blow, 0.4.
   */
  knockBack(direction, strength = Math.fround(0.4)) {
    const { world, id } = addressOf(this);
    calls.worldKnockBack(world, id, direction, strength);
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

  /**
   * It as `Figures` takes it, with its kind and with empty hands.
   * @returns {Actor}
   */
  get actor() {
    const { world, id } = addressOf(this);
    return calls.worldActor(world, id);
  }

  /**
   * Takes it out of its world and its save. To remove it twice is harmless, and any other use is an
   * error. One that is unloaded cannot be removed.
   */
  remove() {
    checkReady();
    const address = addresses.get(this);
    if (!address) return;
    if (isAlive(address.world)) calls.worldRemoveBody(address.world, address.id);
    markRemoved(this);
  }
}
