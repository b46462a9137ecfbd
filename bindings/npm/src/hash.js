import { takeBytes } from "./bytes.js";
import * as calls from "./generated/calls.js";

/**
 * The SHA-256 of some bytes, with which to check a file from a server. Unlike the browser's own,
 * it also works on a page that came over plain HTTP.
 * @param {Uint8Array | ArrayBuffer} bytes
 */
export function sha256(bytes) {
  return takeBytes(calls.sha256(bytes));
}
