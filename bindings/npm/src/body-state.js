// A body's state, inputs and events, to and from the flat arrays of `src/bodies.rs`.

import * as check from "./check.js";

/** @import { BodyChanges, BodyState, Input, StepEvents } from "./types/index.js" */

export const POSES = ["standing", "crouching", "swimming", "gliding"];

/**
 * @typedef {object} Field
 * @property {number} length How many numbers it takes.
 * @property {(numbers: ArrayLike<number>, at: number) => any} read
 * @property {(name: string, value: any) => number[]} write NaN leaves a number as it is.
 */

/** @type {(write: (name: string, value: any) => number, read?: (number: number) => any) => Field} */
const single = (write, read = (number) => number) => ({
  length: 1,
  read: (numbers, at) => read(numbers[at]),
  write: (name, value) => [write(name, value)],
});
const REAL = single(check.number);
const LEVEL = single((name, value) => check.whole(name, value, 0, 65535));
const FLAG = single((name, value) => +check.flag(name, value), Boolean);
/** @type {(...names: string[]) => Field} */
const oneOf = (...names) =>
  single(
    (name, value) => check.choice(name, value, names),
    (index) => names[index],
  );

// What is read is a copy. It is frozen, so that a change to it fails and is not silently lost.
/** @type {Field} */
const VECTOR = {
  length: 3,
  read: (numbers, at) => Object.freeze(check.vec3(numbers, at)),
  write: check.point,
};

/** @type {(fields: Record<string, Field>) => Field & { places: [string, Field, number][] }} */
function group(fields) {
  let length = 0;
  /** @type {[string, Field, number][]} */
  const places = Object.entries(fields).map(([key, field]) => {
    length += field.length;
    return [key, field, length - field.length];
  });
  // Copying an object that has every key is several times faster than adding them one by one.
  /** @type {Record<string, unknown>} */
  const blank = Object.fromEntries(places.map(([key]) => [key, null]));
  return {
    places,
    length,
    read(numbers, at) {
      const value = { ...blank };
      for (const place of places) value[place[0]] = place[1].read(numbers, at + place[2]);
      return Object.freeze(value);
    },
    write(name, value) {
      const given = check.options(value, Object.keys(fields), name);
      return places.flatMap(([key, field]) =>
        given[key] === undefined ? Array(field.length).fill(NaN) : field.write(key, given[key]),
      );
    },
  };
}

/** @type {(field: Field, names: string) => Record<string, Field>} */
const each = (field, names) => Object.fromEntries(names.split(" ").map((name) => [name, field]));

const SIDES = group(each(REAL, "width height eyeHeight"));

export const STATE = group({
  ...each(VECTOR, "position velocity"),
  rules: oneOf("java-26.2", "java-1.19.3"),
  ...each(REAL, "yaw pitch"),
  pose: oneOf(...POSES),
  ...each(FLAG, "onGround sprinting swimming flying gliding inWater inLava eyesInWater"),
  ...each(FLAG, "jumpHeld sneakHeld"),
  fallDistance: REAL,
  mayFly: FLAG,
  flySpeed: REAL,
  ...each(FLAG, "hungry snowBoots glider"),
  frozenTicks: single(check.whole),
  effects: group(
    each(LEVEL, "speed slowness jumpBoost levitation slowFalling blindness dolphinsGrace"),
  ),
  attributes: group({
    ...each(REAL, "movementSpeed gravity jumpStrength stepHeight sneakingSpeed movementEfficiency"),
    ...each(REAL, "waterMovementEfficiency bounciness frictionModifier airDragModifier"),
  }),
  size: {
    length: 4,
    read: (numbers, at) => (numbers[at] ? SIDES.read(numbers, at + 1) : null),
    write: (name, size) => (size === null ? [0, 0, 0, 0] : [1, ...SIDES.write(name, size)]),
  },
});

/** @type {(state?: BodyChanges | Uint8Array) => [Uint8Array | undefined, Float64Array]} */
export function stateArguments(state) {
  if (state instanceof Uint8Array) return [check.bytes("bytes", state), new Float64Array()];
  return [undefined, new Float64Array(STATE.write("a body", state))];
}

/** @type {(numbers: ArrayLike<number>, at?: number) => BodyState} */
export const readState = (numbers, at = 0) => STATE.read(numbers, at);

const INPUT_KEYS = ["forward", "strafe", "jump", "sneak", "sprint", "yaw", "pitch"];

/** @type {(input?: Input) => [number, number, number, number, number]} */
export function inputNumbers(input) {
  const given = check.options(input, INPUT_KEYS, "the input");
  const { forward = 0, strafe = 0, jump, sneak, sprint, yaw, pitch } = given;
  return [
    check.number("forward", forward),
    check.number("strafe", strafe),
    +check.flag("jump", jump) |
      (+check.flag("sneak", sneak) << 1) |
      (+check.flag("sprint", sprint) << 2),
    yaw === undefined ? NaN : check.number("yaw", yaw),
    pitch === undefined ? NaN : check.number("pitch", pitch),
  ];
}

export const EVENTS_LENGTH = 5;

/** @type {(numbers?: ArrayLike<number>, at?: number) => StepEvents} */
export function readEvents(numbers = [0], at = 0) {
  const bits = numbers[at];
  return {
    jumped: !!(bits & 1),
    landed: bits & 2 ? numbers[at + 1] : null,
    hitWall: !!(bits & 4),
    hitCeiling: !!(bits & 8),
    enteredWater: !!(bits & 16),
    enteredLava: !!(bits & 32),
    atLimit: !!(bits & 64),
    waiting: bits & 128 ? check.vec3(numbers, at + 2) : null,
  };
}
