// The module's memory, as the generated calls use it.
//
// A call's arguments and results lie in a *frame* on a small stack in that memory. What is too large
// for the stack is allocated by the module, and freed with the frame. Memory may grow whenever the
// module runs, which empties every view of it, so only this file keeps one.

import { VoxrtError } from "./error.js";

const STACK_BYTES = 1 << 16;
/** What the module's calls return for `null`. */
const NULL_RESULT = -1;

/** The module's exports. @type {any} */
export let exports;
let bytes = new Uint8Array();
let view = new DataView(bytes.buffer);
/** The stack's first byte, its first free one, and its end. */
let [stackStart, stackTop, stackEnd] = [0, 0, 0];
/**
 * What has not fitted on the stack, each with the top of the stack at the time.
 * @type {{ mark: number, at: number, size: number }[]}
 */
const large = [];
let isInHook = false;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {any} moduleExports */
export function attach(moduleExports) {
  exports = moduleExports;
  stackStart = exports.vxr_allocate(STACK_BYTES) >>> 0;
  stackTop = stackStart;
  stackEnd = stackStart + STACK_BYTES;
}

/** Makes new views if the memory has grown. */
export function refresh() {
  if (bytes.length > 0) return;
  bytes = new Uint8Array(exports.memory.buffer);
  view = new DataView(bytes.buffer);
}

/** @param {boolean} isRunning */
export function noteHook(isRunning) {
  isInHook = isRunning;
}

export function checkReady() {
  if (!exports) throw new VoxrtError("not_initialised", "await init() before using voxrt");
  // The module is in the middle of a call while a hook runs.
  if (isInHook) throw new VoxrtError("busy", "a hook cannot call voxrt");
}

/** Begins a frame. */
export function enter() {
  checkReady();
  refresh();
  return stackTop;
}

/**
 * Frees all that a frame holds, and all that the module has lent for its results.
 * @param {number} frame
 */
export function leave(frame) {
  stackTop = frame;
  while (large.length > 0 && large[large.length - 1].mark >= frame) {
    const { at, size } = large.splice(-1)[0];
    exports.vxr_deallocate(at, size);
  }
  if (frame === stackStart) exports.vxr_end_loans();
}

/**
 * Room in the present frame.
 * @param {number} size
 * @returns {number}
 */
export function allocate(size) {
  const mark = stackTop;
  const rounded = Math.max(8, Math.ceil(size / 8) * 8);
  if (mark + rounded <= stackEnd) {
    stackTop += rounded;
    return mark;
  }
  const at = exports.vxr_allocate(rounded) >>> 0;
  refresh();
  if (!at) throw outOfMemory();
  large.push({ mark, at, size: rounded });
  // A frame that begins after this must have a greater mark.
  stackTop += 8;
  return at;
}

/** @param {number} size */
export function allocateZeroed(size) {
  const at = allocate(size);
  for (let offset = 0; offset < size; offset += 8) view.setFloat64(at + offset, 0);
  return at;
}

/**
 * Takes a call's result code: it throws a failure, and gives `false` if the result is `null`.
 * @param {number} code
 */
export function finish(code) {
  refresh();
  if (code === 0) return true;
  if (code === NULL_RESULT) return false;
  throw errorOf({ code, message: terminatedText(exports.vxr_last_error()) });
}

/** @param {{ code: number, message: string }} failure */
export function errorOf({ code, message }) {
  const constant = terminatedText(exports.vxr_result_name(code));
  return new VoxrtError(constant.slice("VXR_ERROR_".length).toLowerCase(), message);
}

/**
 * The module traps if it has no memory left for a small allocation, or has a bug.
 * @param {unknown} error
 */
export function explained(error) {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  const probeSize = 16 << 20;
  const probe = exports.vxr_allocate(probeSize);
  if (!probe) return outOfMemory(error);
  exports.vxr_deallocate(probe, probeSize);
  return new VoxrtError("panic", `a bug in voxrt: ${error.message}`, { cause: error });
}

/** @param {unknown} [cause] */
function outOfMemory(cause) {
  return new VoxrtError("memory_limit", "WebAssembly's memory is used up", { cause });
}

/** Values that are written one over the other, such as a body's state and then some changes. */
export class Layers {
  /** @param {unknown[]} values */
  constructor(...values) {
    this.values = values;
  }
}

/** @param {unknown} value */
export const layersOf = (value) => (value instanceof Layers ? value.values : [value]);

/** @typedef {(at: number) => number} Getter */
/** @typedef {(at: number, value: number) => void} Setter */

/** @type {Getter} */
export const getU8 = (at) => view.getUint8(at);
/** @type {Getter} */
export const getU16 = (at) => view.getUint16(at, true);
/** @type {Getter} */
export const getU32 = (at) => view.getUint32(at, true);
/** @type {Getter} */
export const getI32 = (at) => view.getInt32(at, true);
/** @type {Getter} */
export const getU64 = (at) => getU32(at) + getU32(at + 4) * 2 ** 32;
/** @type {Getter} */
export const getF32 = (at) => view.getFloat32(at, true);
/** @type {Getter} */
export const getF64 = (at) => view.getFloat64(at, true);
/** @type {(at: number) => bigint} */
export const getWide = (at) => view.getBigUint64(at, true);

/** @type {Setter} */
export const setU8 = (at, value) => view.setUint8(at, value);
/** @type {Setter} */
export const setU16 = (at, value) => view.setUint16(at, value, true);
/** @type {Setter} */
export const setU32 = (at, value) => view.setUint32(at, value, true);
/** @type {Setter} */
export const setI32 = (at, value) => view.setInt32(at, value, true);
/** @type {Setter} */
export const setU64 = (at, value) => setWide(at, BigInt(value));
/** @type {Setter} */
export const setF32 = (at, value) => view.setFloat32(at, value, true);
/** @type {Setter} */
export const setF64 = (at, value) => view.setFloat64(at, value, true);
/** @type {(at: number, value: bigint) => void} */
export const setWide = (at, value) => view.setBigUint64(at, value, true);

/**
 * Bytes where they lie. The view holds only until the module next runs.
 * @type {(at: number, length: number) => Uint8Array}
 */
export const peek = (at, length) => bytes.subarray(at, at + length);

/** @type {(at: number, length: number) => string} */
export const decode = (at, length) => decoder.decode(peek(at, length));

/** @param {number} signedAddress */
export function terminatedText(signedAddress) {
  refresh();
  const at = signedAddress >>> 0;
  return decode(at, bytes.indexOf(0, at) - at);
}

/**
 * The text that a pointer leads to, which begins with its length.
 * @param {number} pointer
 */
export function getText(pointer) {
  const at = getU32(pointer);
  return decode(at + 4, getU32(at));
}

/** @param {string} text */
export function placeText(text) {
  // A code unit of UTF-16 takes at most three bytes.
  const capacity = 3 * text.length;
  const at = allocate(4 + capacity);
  setU32(at, encoder.encodeInto(text, peek(at + 4, capacity)).written);
  return at;
}

/**
 * A copy of some numbers. A null pointer stands for none.
 * @template T
 * @param {{ new (buffer: ArrayBuffer): T, BYTES_PER_ELEMENT: number }} Type
 * @param {number} at
 * @param {number} count
 */
export function getArray(Type, at, count) {
  return new Type(bytes.slice(at, at && at + count * Type.BYTES_PER_ELEMENT).buffer);
}

/** @type {(at: number, array: ArrayBufferView) => void} */
export function setArray(at, { buffer, byteOffset, byteLength }) {
  bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
}

/** @type {(array: ArrayBufferView & { length: number }, perItem: number) => { at: number, count: number }} */
export function placeArray(array, perItem) {
  const at = allocate(array.byteLength);
  setArray(at, array);
  return { at, count: array.length / perItem };
}

/**
 * @template T
 * @param {number} at
 * @param {number} count
 * @param {number} size The bytes of one item.
 * @param {(at: number) => T} read
 */
export function getList(at, count, size, read) {
  const items = [];
  for (let index = 0; index < count; index++) items.push(read(at + index * size));
  return items;
}

/**
 * @param {readonly any[]} items
 * @param {number} size The bytes of one item.
 * @param {(at: number, item: any) => void} write
 */
export function placeList(items, size, write) {
  const at = allocateZeroed(items.length * size);
  for (let index = 0; index < items.length; index++) write(at + index * size, items[index]);
  return { at, count: items.length };
}
