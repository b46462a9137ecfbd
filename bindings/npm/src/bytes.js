// Bytes that the module has made.

import * as calls from "./generated/calls.js";
import * as memory from "./memory.js";
import { borrowing } from "./owners.js";

/** @import { Owner } from "./owners.js" */

/**
 * Copies them out of the module's memory, and frees them.
 * @param {Owner} bytes
 * @param {(size: number) => ArrayBuffer} [bufferFor] Gives a buffer of at least that size.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function takeBytes(bytes, bufferFor = (size) => new ArrayBuffer(size)) {
  return borrowing(bytes, () => {
    const { data, size } = calls.bytesView(bytes);
    const copy = new Uint8Array(bufferFor(size), 0, size);
    copy.set(memory.peek(data, size));
    return copy;
  });
}
