import { changeSettings } from "../settings.js";
import { byId, element } from "./dom.js";
import {
  BUCKET,
  HOTBAR_SLOTS,
  itemOf,
  labelOf,
  nameIn,
  OFF_HAND,
  SLOTS,
  showSlot,
} from "./items.js";
import { attempt, warn } from "./notices.js";

/** @import { Game } from "../game.js" */

/** The nine stacks at hand. */
export class Hotbar {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.draw();
  }

  /** Gives a creative player who has nothing the blocks that it last chose. */
  fillIfBare() {
    const { client, settings } = this.game;
    const hasAny = Array.from({ length: SLOTS }).some((_, slot) => client.item(slot).count);
    if (hasAny || !client.session().isCreative) return;
    for (const [slot, block] of settings.hotbar.entries()) {
      try {
        client.setItem(slot, itemOf(block));
      } catch {
        // The block was one of another server's, so the slot stays empty.
      }
    }
  }

  /** @param {number} slot It wraps around. */
  select(slot) {
    this.game.client.select((slot + HOTBAR_SLOTS) % HOTBAR_SLOTS);
    this.draw();
  }

  /**
   * Puts a block in the hand: from a slot that has it, or in a creative world from nowhere.
   * @param {string} block
   */
  take(block) {
    const { client, settings } = this.game;
    const { isCreative } = client.session();
    const slot = this.#slotOf(block, { isExact: isCreative });
    if (slot >= 0 && slot < HOTBAR_SLOTS) return this.select(slot);
    if (slot >= 0) {
      attempt(() => client.moveItems(slot, client.selected));
    } else if (!isCreative) {
      warn("In this world you gather blocks by breaking them, and you have none of those.");
    } else if (attempt(() => client.setItem(client.selected, itemOf(block)))) {
      changeSettings(settings, { hotbar: settings.hotbar.with(client.selected, block) });
    }
    this.draw();
  }

  dropOne() {
    const { client } = this.game;
    attempt(() => client.dropItems(client.selected, 1));
    this.draw();
  }

  swapHands() {
    const { client } = this.game;
    const hands = [client.selected, OFF_HAND];
    const [from, to] = client.item(client.selected).count ? hands : hands.reverse();
    attempt(() => client.moveItems(from, to));
    this.draw();
  }

  draw() {
    const { client } = this.game;
    const buttons = Array.from({ length: HOTBAR_SLOTS }, (_, slot) => {
      const button = element("button", {
        className: "slot",
        tabIndex: -1,
        ariaPressed: `${slot === client.selected}`,
        onclick: () => this.select(slot),
      });
      showSlot(button, this.game, slot);
      button.append(element("kbd", {}, `${slot + 1}`));
      return button;
    });
    byId("hotbar").replaceChildren(...buttons);
    byId("held").textContent = labelOf(nameIn(client, client.selected).split("[")[0]);
  }

  /**
   * The first slot with that state, or if it need not be exact, with any state of its block.
   * @type {(block: string, options: { isExact: boolean }) => number}
   */
  #slotOf(block, { isExact }) {
    const { client } = this.game;
    const keyOf = (/** @type {string} */ name) =>
      isExact && name !== BUCKET ? client.world.blocks.id(name) : name.split("[")[0];
    const names = Array.from({ length: SLOTS }, (_, slot) => nameIn(client, slot));
    return names.findIndex((name) => name && keyOf(name) === keyOf(block));
  }
}
