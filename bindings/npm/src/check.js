// Checks arguments before they enter WebAssembly, which would convert anything to some number.

import { VoxrtError } from "./error.js";

/** @import { Vec3 } from "./types/index.js" */

export const U32_MAX = 0xffffffff;
const I32_MAX = 0x7fffffff;
/** A longer array might exhaust the module's memory while it is copied in. */
const MAX_BYTES = 1 << 29;

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 * @returns {never}
 */
export function refuse(name, expected, value) {
  let found = Array.isArray(value) ? "an array" : "an object";
  if (value instanceof Promise) found = "a promise";
  else if (typeof value === "string") found = JSON.stringify(value.slice(0, 40));
  else if (typeof value === "bigint") found = `${value}n`;
  else if (Object(value) !== value) found = String(value);
  throw new VoxrtError("invalid_argument", `${name} must be ${expected}, not ${found}`);
}

/** @type {(name: string, value: unknown, min?: number, max?: number) => number} */
export function number(name, value, min = -Number.MAX_VALUE, max = Number.MAX_VALUE) {
  if (typeof value === "number" && value >= min && value <= max) return value;
  const range = min === -Number.MAX_VALUE ? "a finite number" : `a number from ${min} to ${max}`;
  return refuse(name, range, value);
}

/** @type {(name: string, value: any, min?: number, max?: number) => number} */
export function whole(name, value, min = 0, max = U32_MAX) {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse(name, `a whole number from ${min} to ${max}`, value);
}

/** @type {(name: string, value: unknown) => number} */
export const coordinate = (name, value) => whole(name, value, -I32_MAX - 1, I32_MAX);

/** @type {(value: unknown) => number} */
export const limit = (value) => (value === Infinity ? U32_MAX : whole("limit", value));

/** @type {(name: string, value: unknown, otherwise?: boolean) => boolean} */
export function flag(name, value, otherwise = false) {
  if (value === undefined) return otherwise;
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

/** @type {(name: string, value: unknown) => string} */
export function text(name, value) {
  if (typeof value !== "string") refuse(name, "a string", value);
  fits(name, value.length * 8);
  return value;
}

/**
 * The place of a value among the choices.
 * @type {(name: string, value: unknown, choices: readonly unknown[]) => number}
 */
export function choice(name, value, choices) {
  const index = choices.indexOf(value);
  return index >= 0 ? index : refuse(name, `one of ${choices.join(", ")}`, value);
}

/**
 * An object with no key but those known, since a misspelt one would be ignored.
 * @template {object} T
 * @param {T | undefined} value
 * @param {readonly string[]} known
 * @returns {Partial<T>}
 */
export function options(value, known, name = "the options") {
  if (value === undefined) return {};
  if (typeof value !== "object" || !value || Array.isArray(value)) refuse(name, "an object", value);
  for (const key in value) if (!known.includes(key)) choice(`a key of ${name}`, key, known);
  return value;
}

/**
 * @template T
 * @param {string} name
 * @param {readonly T[]} value
 * @returns {T[]} A copy with no holes.
 */
export function list(name, value) {
  if (!Array.isArray(value)) refuse(name, "an array", value);
  fits(name, value.length * 64);
  return Array.from(value);
}

/** @type {(name: string, bytes: number) => void} */
export function fits(name, bytes) {
  if (bytes > MAX_BYTES) throw new VoxrtError("too_large", `${name} would take over 512 MiB`);
}

/**
 * A typed array as it is, or one made from an array whose numbers it can hold.
 * @template {Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array} T
 * @param {string} name
 * @param {unknown} value
 * @param {{ new (numbers: number[]): T, name: string }} Type
 * @param {number} [group] The length must be a multiple of this.
 * @returns {T}
 */
export function array(name, value, Type, group = 1) {
  const isFloat = Type.name.startsWith("Float");
  let typed = /** @type {T} */ (value);
  if (Array.isArray(value) || (isFloat && ArrayBuffer.isView(value) && !(value instanceof Type))) {
    const numbers = /** @type {number[]} */ (value);
    fits(name, numbers.length * 8);
    typed = new Type(Array.from(numbers, (item) => number(`each item of ${name}`, item)));
    const wrong = isFloat ? -1 : numbers.findIndex((item, at) => item !== typed[at]);
    if (wrong >= 0) refuse(`${name}[${wrong}]`, `what a ${Type.name} holds`, numbers[wrong]);
  } else if (!(value instanceof Type)) {
    refuse(name, `a ${Type.name} or an array of numbers`, value);
  }
  if (typed.length === 0) checkAttached(name, typed.buffer);
  fits(name, typed.byteLength);
  if (typed.length % group) refuse(`the length of ${name}`, `a multiple of ${group}`, typed.length);
  return typed;
}

/**
 * A buffer that `postMessage` has moved away looks empty, and fails only when it is read.
 * @type {(name: string, buffer: ArrayBufferLike) => void}
 */
function checkAttached(name, buffer) {
  try {
    new DataView(buffer);
  } catch {
    throw new VoxrtError("invalid_argument", `${name} has been transferred, and holds nothing`);
  }
}

/** @type {(name: string, value: unknown) => Uint8Array} */
export function bytes(name, value) {
  if (value instanceof ArrayBuffer) checkAttached(name, value);
  return array(name, value instanceof ArrayBuffer ? new Uint8Array(value) : value, Uint8Array);
}

/** @type {(name: string, value: Vec3, each: (name: string, value: unknown) => number) => [number, number, number]} */
function triple(name, value, each) {
  if (typeof value !== "object" || !value || !("x" in value)) refuse(name, "{ x, y, z }", value);
  return [each(`${name}.x`, value.x), each(`${name}.y`, value.y), each(`${name}.z`, value.z)];
}

/** @type {(name: string, value: Vec3) => [number, number, number]} */
export const point = (name, value) => triple(name, value, number);

/** @type {(name: string, value: Vec3) => [number, number, number]} */
export const cell = (name, value) => triple(name, value, coordinate);

/** @type {(from: Vec3, to: Vec3) => Int32Array} */
export const box = (from, to) => new Int32Array([...cell("from", from), ...cell("to", to)]);

/** @type {(value: { x: number, z: number }) => [number, number]} */
export const column = (value) => [
  coordinate("column.x", value?.x),
  coordinate("column.z", value.z),
];

/** @type {(numbers: ArrayLike<number>, at?: number) => Vec3} */
export const vec3 = (numbers, at = 0) => ({
  x: numbers[at],
  y: numbers[at + 1],
  z: numbers[at + 2],
});

/** @type {(numbers: ArrayLike<number>, at?: number) => { min: Vec3, max: Vec3 }} */
export const corners = (numbers, at = 0) => ({
  min: vec3(numbers, at),
  max: vec3(numbers, at + 3),
});

/**
 * Reads the records of a flat array.
 * @template T
 * @param {ArrayLike<number>} numbers
 * @param {number} size
 * @param {(numbers: ArrayLike<number>, at: number) => T} read
 */
export function records(numbers, size, read) {
  const all = [];
  for (let at = 0; at < numbers.length; at += size) all.push(read(numbers, at));
  return all;
}
