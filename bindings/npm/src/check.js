// Checks arguments before they enter WebAssembly, which would convert anything to some number.

import { VoxrtError } from "./error.js";

/** @import { Vec3 } from "./types/index.js" */

const U32_MAX = 0xffffffff;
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

/**
 * All 64 bits of a whole number, taken modulo 2⁶⁴.
 * @type {(name: string, value: any) => bigint}
 */
export function wide(name, value) {
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  return isWhole ? BigInt.asUintN(64, BigInt(value)) : refuse(name, "a whole number", value);
}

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
  const index = value === null ? -1 : choices.indexOf(value);
  return index >= 0 ? index : refuse(name, `one of ${choices.filter(Boolean).join(", ")}`, value);
}

/**
 * @template T
 * @param {string} name
 * @param {T} value
 * @param {string} expected
 */
export function object(name, value, expected = "an object") {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? value : refuse(name, expected, value);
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
  for (const key in object(name, value)) {
    if (!known.includes(key)) choice(`a key of ${name}`, key, known);
  }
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
 * A typed array as it is, or one made from what can stand for it.
 * @template {Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array | BigUint64Array} T
 * @param {string} name
 * @param {unknown} value
 * @param {{ new (source: any): T, name: string }} Type
 * @param {number} [group] The length must be a multiple of this.
 * @returns {T}
 */
export function array(name, value, Type, group = 1) {
  const typed = value instanceof Type ? value : converted(name, value, Type);
  if (typed.length === 0) checkAttached(name, typed.buffer);
  fits(name, typed.byteLength);
  if (typed.length % group) refuse(`the length of ${name}`, `a multiple of ${group}`, typed.length);
  return typed;
}

/** @type {(name: string, value: any, Type: { new (source: any): any, name: string }) => any} */
function converted(name, value, Type) {
  if (Type.name === "BigUint64Array") {
    if (!(value instanceof BigInt64Array)) refuse(name, "a BigInt64Array", value);
    fits(name, value.byteLength);
    return new Type(value);
  }
  if (Type.name === "Uint8Array" && value instanceof ArrayBuffer) {
    checkAttached(name, value);
    return new Type(value);
  }
  const isFloat = Type.name.startsWith("Float");
  if (!Array.isArray(value) && !(isFloat && ArrayBuffer.isView(value))) {
    refuse(name, `a ${Type.name} or an array of numbers`, value);
  }
  const numbers = /** @type {number[]} */ (value);
  fits(name, numbers.length * 8);
  const typed = new Type(Array.from(numbers, (item) => number(`each item of ${name}`, item)));
  const wrong = isFloat ? -1 : numbers.findIndex((item, index) => item !== typed[index]);
  if (wrong >= 0) refuse(`${name}[${wrong}]`, `what a ${Type.name} holds`, numbers[wrong]);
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
export const bytes = (name, value) => array(name, value, Uint8Array);

/** @type {(name: string, value: unknown, Type: any, length: number) => ArrayBufferView} */
export function sized(name, value, Type, length) {
  const typed = array(name, value, Type);
  if (typed.length !== length) refuse(`the length of ${name}`, String(length), typed.length);
  return typed;
}

/** @type {(name: string, value: Vec3) => Vec3} */
export function point(name, value) {
  const { x, y, z } = object(name, value, "{ x, y, z }");
  return { x: number(`${name}.x`, x), y: number(`${name}.y`, y), z: number(`${name}.z`, z) };
}

/**
 * The same functions, by the same names.
 * @template {object} T
 * @param {T | undefined} value
 * @param {readonly string[]} names
 */
export function functions(value, names, name = "the hooks") {
  const given = { ...options(value, names, name) };
  for (const [key, item] of Object.entries(given)) {
    if (item !== undefined && typeof item !== "function") refuse(key, "a function", item);
  }
  return given;
}

/**
 * Those of some options that have these keys.
 * @type {(options: any, keys: readonly string[]) => any}
 */
export const pick = (options, keys) => Object.fromEntries(keys.map((key) => [key, options[key]]));
