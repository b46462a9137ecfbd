// What a slot can hold, and how a slot is shown.

import { element } from "./dom.js";
import { iconOf } from "./icons.js";

/** @import { Client, Item } from "voxrt" */
/** @import { Game } from "../game.js" */

/** No block can have this name. */
export const BUCKET = "<bucket>";
export const HOTBAR_SLOTS = 9;
export const OFF_HAND = 9;
export const SLOTS = 37;
export const FULL_STACK = 64;

/**
 * What a creative player gets for a name.
 * @type {(name: string) => Item}
 */
export const itemOf = (name) =>
  name === BUCKET ? { takesFluid: true } : { block: name, count: FULL_STACK };

/** What a player reads for a name. A fluid is placed as from a bucket, and is called so. */
export function labelOf(/** @type {string} */ name) {
  if (name === BUCKET) return "empty bucket";
  return /^(water|lava)$/.test(name) ? `${name} bucket` : name.replaceAll("_", " ");
}

/**
 * The name of the block in a slot, if this world has that block.
 * @type {(client: Client, slot: number) => string}
 */
export function nameIn(client, slot) {
  const { block, takesFluid } = client.item(slot);
  if (takesFluid) return BUCKET;
  try {
    return block && client.world.blocks.id(block) >= 0 ? block : "";
  } catch {
    return "";
  }
}

/**
 * Shows a slot's stack in a button: its icon, and its count if that is over one.
 * @type {(button: HTMLElement, game: Game, slot: number) => void}
 */
export function showSlot(button, { client, atlas }, slot) {
  const { id, block, count } = client.item(slot);
  const name = nameIn(client, slot);
  // A game's own item, or a block of another world, has no icon.
  const icon = name ? iconOf(client.world.blocks, atlas.tiles(), name) : count ? "?" : "";
  button.title = name || block || (id ? `item ${id}` : "");
  button.ariaLabel = count ? `${count} ${labelOf(button.title)}` : "empty";
  button.dataset.count = `${count}`;
  button.replaceChildren(icon, count > 1 ? element("b", {}, `${count}`) : "");
}
