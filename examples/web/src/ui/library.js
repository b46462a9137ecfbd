import { byId, closePanel, element, field, openPanel } from "./dom.js";
import { iconOf } from "./icons.js";
import { Search } from "./search.js";

/** @import { Game } from "../game.js" */
/** @import { Found } from "./search.js" */

const PAGE = 96;

/** Every block state and the empty bucket, to search. With no words typed it shows one state of each block. */
export class Library {
  #search = new Search();
  /** @type {Found[]} */
  #found = [];

  /**
   * @param {Game} game
   * @param {(block: string) => void} onChoice
   */
  constructor(game, onChoice) {
    this.game = game;
    this.onChoice = onChoice;
    const list = byId("library-list");
    field("library-search").oninput = () => this.#showFound();
    byId("library-form").onsubmit = () => this.#found[0] && onChoice(this.#found[0].name);
    list.onscroll = () =>
      list.scrollHeight - list.scrollTop < 2 * list.clientHeight && this.#showMore();
  }

  open() {
    openPanel("library");
    field("library-search").select();
    this.#showFound();
  }

  /** The table has changed, so ids may have other names. */
  forget() {
    this.#search.forget();
  }

  /** The blocks have other looks. */
  redraw() {
    if (byId("library").hasAttribute("open")) this.#showFound();
  }

  #showFound() {
    const { blocks } = this.game.client.world;
    this.#found = this.#search.find(blocks, field("library-search").value);
    byId("library-count").textContent = `${this.#found.length} shown, of ${blocks.size} states`;
    byId("library-list").replaceChildren();
    this.#showMore();
    byId("library-list").scrollTop = 0;
  }

  #showMore() {
    const list = byId("library-list");
    const { blocks } = this.game.client.world;
    const tiles = this.game.atlas.tiles();
    const shown = list.children.length;
    for (const { name, label } of this.#found.slice(shown, shown + PAGE)) {
      const onclick = () => {
        this.onChoice(name);
        closePanel();
      };
      const parts = [iconOf(blocks, tiles, name), element("span", {}, label)];
      list.append(element("button", { type: "button", title: name, onclick }, ...parts));
    }
  }
}
