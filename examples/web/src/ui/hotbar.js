import { changeSettings } from "../settings.js";
import { byId, element } from "./dom.js";
import { iconOf } from "./icons.js";
import { BUCKET, itemOf, labelOf } from "./items.js";
import { attempt } from "./notices.js";

/** @import { Game } from "../game.js" */

/** The nine items at hand. */
export class Hotbar {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    for (const [slot, block] of game.settings.hotbar.entries()) {
      try {
        game.client.setItem(slot, itemOf(block));
      } catch {
        // The block was one of another server's, so the slot stays empty.
      }
    }
    this.draw();
  }

  /** @param {number} slot It wraps around. */
  select(slot) {
    this.game.client.select((slot + 9) % 9);
    this.draw();
  }

  /**
   * Selects the slot that has a block, or else puts it in the selected one.
   * @param {string} block
   */
  take(block) {
    const { client, settings } = this.game;
    const { blocks } = client.world;
    const idOf = (/** @type {string} */ name) => (name === BUCKET ? -1 : blocks.id(name));
    const slot = this.#names().findIndex((name) => name && idOf(name) === idOf(block));
    if (slot < 0 && attempt(() => client.setItem(client.selected, itemOf(block)))) {
      changeSettings(settings, { hotbar: settings.hotbar.with(client.selected, block) });
    }
    this.select(slot < 0 ? client.selected : slot);
  }

  /** The block in each slot, if this world has it. */
  #names() {
    const { client } = this.game;
    return Array.from({ length: 9 }, (_, slot) => {
      try {
        const { block, takesFluid } = client.item(slot);
        if (takesFluid) return BUCKET;
        return block && client.world.blocks.id(block) >= 0 ? block : "";
      } catch {
        return "";
      }
    });
  }

  draw() {
    const { client, atlas } = this.game;
    const [names, tiles] = [this.#names(), atlas.tiles()];
    const buttons = names.map((name, slot) => {
      const properties = { title: name, tabIndex: -1, ariaPressed: `${slot === client.selected}` };
      const icon = name && iconOf(client.world.blocks, tiles, name);
      return element(
        "button",
        { ...properties, onclick: () => this.select(slot) },
        icon,
        element("kbd", {}, `${slot + 1}`),
      );
    });
    byId("hotbar").replaceChildren(...buttons);
    byId("held").textContent = labelOf(names[client.selected].split("[")[0]);
  }
}
