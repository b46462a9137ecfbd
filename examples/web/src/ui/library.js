import { byId, closePanel, element, field, openPanel } from "./dom.js";
import { iconOf } from "./icons.js";
import { BUCKET, labelOf } from "./items.js";

/** @import { Game } from "../game.js" */

const PAGE = 96;

/** Every block state and the empty bucket, to search. With no words typed it shows one state of each block. */
export class Library {
  /** @type {string[]} */
  #states = [];
  /** @type {string[]} */
  #found = [];

  /**
   * @param {Game} game
   * @param {(block: string) => void} onChoice
   */
  constructor(game, onChoice) {
    this.game = game;
    this.onChoice = onChoice;
    const list = byId("library-list");
    field("library-search").oninput = () => this.#search();
    byId("library-form").onsubmit = () => this.#found[0] && onChoice(this.#found[0]);
    list.onscroll = () =>
      list.scrollHeight - list.scrollTop < 2 * list.clientHeight && this.#showMore();
  }

  open() {
    const { blocks } = this.game.client.world;
    this.#states = Array.from({ length: blocks.size }, (_, id) => this.#states[id] ?? "");
    openPanel("library");
    field("library-search").select();
    this.#search();
  }

  /** The table has changed, so ids may have other names. */
  forget() {
    this.#states = this.#states.map(() => "");
  }

  /** The blocks have other looks. */
  redraw() {
    if (byId("library").hasAttribute("open")) this.#search();
  }

  #search() {
    const { blocks } = this.game.client.world;
    const words =
      field("library-search")
        .value.toLowerCase()
        .replace("minecraft:", "")
        .match(/[^\s,[\]]+/g) ?? [];
    if (words.length) this.#states = this.#states.map((name, id) => name || blocks.name(id));
    const matches = (/** @type {string} */ name) => words.every((word) => name.includes(word));
    const plain = [BUCKET, ...blocks.blockNames()].filter(
      (name) => matches(`${name} ${labelOf(name)}`) && !/(^|_)air$/.test(name),
    );
    if (words.length) plain.sort((a, b) => a.length - b.length);
    const states = words.length
      ? this.#states.filter((name) => /[[#]/.test(name) && matches(name))
      : [];
    this.#found = [...plain, ...states];
    byId("library-count").textContent = `${this.#found.length} shown, of ${blocks.size} states`;
    byId("library-list").replaceChildren();
    this.#showMore();
  }

  #showMore() {
    const [list, { blocks }] = [byId("library-list"), this.game.client.world];
    const tiles = this.game.atlas.tiles();
    for (const name of this.#found.slice(list.children.length, list.children.length + PAGE)) {
      const onclick = () => {
        this.onChoice(name);
        closePanel();
      };
      const label = element("span", {}, labelOf(name).replace(/[[,]/g, " $&"));
      list.append(
        element(
          "button",
          { type: "button", title: name, onclick },
          iconOf(blocks, tiles, name),
          label,
        ),
      );
    }
  }
}
