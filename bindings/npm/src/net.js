// What the client and the server have in common.

import * as check from "./check.js";

/** @import { Feature, Item } from "./types/index.js" */

export const FEATURES = /** @type {const} */ (["definitions", "bodies"]);

/** @param {readonly Feature[]} [features] */
export function featureBits(features = FEATURES) {
  const places = check
    .list("features", features)
    .map((name) => check.choice("a feature", name, FEATURES));
  return places.reduce((bits, place) => bits | (1 << place), 0);
}

/** @type {(slot: number, item: Partial<Item> | null) => [number, number, string | undefined, boolean]} */
export function itemArguments(slot, item) {
  const {
    id = 0,
    block,
    sustained,
  } = check.options(item ?? {}, ["id", "block", "sustained"], "the item");
  const name = block === undefined || block === null ? undefined : check.text("block", block);
  return [checkSlot(slot), check.whole("id", id), name, check.flag("sustained", sustained)];
}

/** @param {number} slot */
export const checkSlot = (slot) => check.whole("slot", slot, 0, 9);

/** @type {(buffers: any[]) => Uint8Array<ArrayBuffer>[]} */
export const messages = (buffers) => buffers.map((buffer) => new Uint8Array(buffer));

/**
 * @template {object} Hooks
 * @param {Hooks | undefined} hooks
 * @param {string[]} names
 */
export function checkHooks(hooks, names) {
  const given = { ...check.options(hooks, names, "the hooks") };
  for (const [name, hook] of Object.entries(given)) {
    if (hook !== undefined && typeof hook !== "function") check.refuse(name, "a function", hook);
  }
  return given;
}
