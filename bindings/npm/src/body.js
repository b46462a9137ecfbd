import { inputNumbers, readEvents, readState, STATE, stateArguments } from "./body-state.js";
import * as check from "./check.js";
import { Handles } from "./wasm.js";

/** @import { RawWorld } from "../wasm/voxrt.js" */
/** @import { BodyChanges, BodyState, Bounds, Input, StepEvents, Vec3 } from "./types/index.js" */

/** @type {Handles<{ world: () => RawWorld, id: number, forget: () => void }>} */
export const bodies = new Handles("body");

/** Has each field of the state, as a property that reads and changes the body. */
const Fields = /** @type {new () => BodyState} */ (class {});

for (const [name, field, at] of STATE.places) {
  Object.defineProperty(Fields.prototype, name, {
    get() {
      const { world, id } = bodies.get(this);
      return field.read(world().body_state(id), at);
    },
    set(value) {
      if (value === undefined) check.refuse(name, "given", value);
      const { world, id } = bodies.get(this);
      if (name === "position") world().set_position(id, ...check.point(name, value));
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
    const numbers = inputNumbers(input);
    const { world, id } = bodies.get(this);
    return readEvents(world().step(id, ...numbers));
  }

  /**
   * A copy of its fields. To go on exactly from a saved body, use `toBytes`.
   * @returns {Readonly<BodyState>}
   */
  get state() {
    const { world, id } = bodies.get(this);
    return readState(world().body_state(id));
  }

  /**
   * Changes any fields, all or none, or restores the whole body from `toBytes`.
   * @param {BodyChanges | Uint8Array} changes
   */
  set(changes) {
    const given = stateArguments(changes);
    const { world, id } = bodies.get(this);
    world().edit_body(id, ...given);
  }

  /**
   * The whole body, as bytes that every later release reads, in any language.
   * @returns {Uint8Array}
   */
  toBytes() {
    const { world, id } = bodies.get(this);
    return world().body_bytes(id);
  }

  /**
   * Adds to its velocity, as a knock or an explosion does.
   * @param {Vec3} impulse
   */
  addImpulse(impulse) {
    const { world, id } = bodies.get(this);
    world().add_impulse(id, ...check.point("impulse", impulse));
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
    const { world, id } = bodies.get(this);
    return check.vec3(world().body_points(id, check.number("fraction", fraction)));
  }

  /**
   * Its box.
   * @returns {Bounds}
   */
  get bounds() {
    const { world, id } = bodies.get(this);
    return check.corners(world().body_points(id, 1), 3);
  }

  /** Takes it out of its world. To remove it twice is harmless, and any other use is an error. */
  remove() {
    bodies.take(this)?.forget();
  }
}
