// The inventory panel. A stack is chosen, and then sent somewhere: it stays in its slot meanwhile, so
// closing the panel or losing the connection leaves nothing in the air.

import { byId, closePanel, element, field, openPanel } from "./dom.js";
import { HOTBAR_SLOTS, labelOf, OFF_HAND, SLOTS, showSlot } from "./items.js";
import { attempt } from "./notices.js";

/** @import { Game } from "../game.js" */

const HINT = "Choose a stack, and then the slot to move it to.";

const isOpen = () => byId("inventory").hasAttribute("open");

/** @param {KeyboardEvent} event */
function closeOnItsKey(event) {
  if (event.code !== "KeyE" || event.repeat || !isOpen()) return;
  // With the panel closed, the game would take the same press as one that opens it.
  event.stopImmediatePropagation();
  closePanel();
}

export class InventoryPanel {
  /** The items that the next click moves. @type {{ slot: number, count: number } | undefined} */
  #chosen;
  /** By slot. */
  #buttons;
  #game;
  #onChange;

  /**
   * @param {Game} game
   * @param {() => void} onChange Called when the player has moved or dropped something.
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
    this.#buttons = Array.from({ length: SLOTS }, (_, slot) => this.#buttonFor(slot));
    byId("inventory-storage").append(...this.#buttons.slice(OFF_HAND + 1));
    byId("inventory-hotbar").append(...this.#buttons.slice(0, HOTBAR_SLOTS));
    byId("inventory-off-hand").append(this.#buttons[OFF_HAND]);
    byId("inventory-half").onclick = () => this.#chooseFewer((count) => Math.ceil(count / 2));
    byId("inventory-one").onclick = () => this.#chooseFewer(() => 1);
    byId("inventory-drop").onclick = () => this.#dropChosen();
    addEventListener("keydown", closeOnItsKey, { capture: true });
  }

  open() {
    this.#chosen = undefined;
    openPanel("inventory");
    this.draw();
  }

  draw() {
    if (!isOpen()) return;
    const left = this.#chosen && this.#countIn(this.#chosen.slot);
    const chosen =
      this.#chosen && left
        ? { ...this.#chosen, count: Math.min(this.#chosen.count, left) }
        : undefined;
    this.#chosen = chosen;
    for (const [slot, button] of this.#buttons.entries()) {
      showSlot(button, this.#game, slot);
      button.ariaPressed = `${slot === chosen?.slot}`;
      button.draggable = this.#countIn(slot) > 0;
    }
    for (const id of ["half", "one", "drop"]) field(`inventory-${id}`).disabled = !chosen;
    byId("inventory-status").textContent = chosen
      ? `Where to put ${chosen.count} ${labelOf(this.#buttons[chosen.slot].title)}?`
      : HINT;
  }

  /** @param {number} slot */
  #buttonFor(slot) {
    const button = element("button", { type: "button", className: "slot" });
    button.dataset.slot = `${slot}`;
    button.onclick = ({ shiftKey }) => {
      if (shiftKey) this.#sendAcross(slot);
      else if (this.#chosen) this.#moveChosen(slot);
      else this.#choose(slot);
    };
    button.oncontextmenu = (event) => {
      event.preventDefault();
      this.#choose(slot);
      this.#chooseFewer((count) => Math.ceil(count / 2));
    };
    button.ondragstart = ({ dataTransfer }) => {
      dataTransfer?.setData("text/plain", button.title);
      // Drawing now would replace the icon under the pointer, which ends the drag.
      this.#chosen = { slot, count: this.#countIn(slot) };
    };
    button.ondrop = (event) => {
      event.preventDefault();
      this.#moveChosen(slot);
    };
    button.ondragend = () => this.draw();
    return button;
  }

  /** @param {number} slot */
  #countIn(slot) {
    return this.#game.client.item(slot).count;
  }

  /** @param {number} slot */
  #choose(slot) {
    this.#chosen = { slot, count: this.#countIn(slot) };
    this.draw();
  }

  /** @param {(count: number) => number} fewer */
  #chooseFewer(fewer) {
    if (this.#chosen) this.#chosen.count = fewer(this.#chosen.count);
    this.draw();
  }

  /** @param {number} to */
  #moveChosen(to) {
    this.#withChosen((slot, count) => this.#game.client.moveItems(slot, to, count));
  }

  #dropChosen() {
    this.#withChosen((slot, count) => this.#game.client.dropItems(slot, count));
  }

  /**
   * Moves a stack from the hotbar to the first empty slot of the storage, or the other way.
   * @param {number} from
   */
  #sendAcross(from) {
    const isAcross = (/** @type {number} */ slot) =>
      from < HOTBAR_SLOTS ? slot > OFF_HAND : slot < HOTBAR_SLOTS;
    const to = this.#buttons.findIndex((_, slot) => isAcross(slot) && !this.#countIn(slot));
    this.#choose(from);
    if (to >= 0) this.#moveChosen(to);
  }

  /** @param {(slot: number, count: number) => void} change */
  #withChosen(change) {
    const chosen = this.#chosen;
    if (chosen) attempt(() => change(chosen.slot, chosen.count));
    this.#chosen = undefined;
    this.draw();
    this.#onChange();
  }
}
