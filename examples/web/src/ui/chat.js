// The lines of chat, and the panel in which to write one and to scroll back.

import { byId, element, field, openPanel } from "./dom.js";
import { attempt } from "./notices.js";

/** @import { Client } from "voxrt" */

const MOST_LINES = 200;
/** How many pages each key scrolls the log by. @type {Record<string, number | undefined>} */
const PAGE_KEYS = { PageUp: -1, PageDown: 1 };

export class Chat {
  #log = byId("chat-log");

  /** @param {Client} client */
  constructor(client) {
    const input = field("chat-input");
    byId("chat-form").onsubmit = () => {
      if (!input.value.trim() || attempt(() => client.chat(input.value))) input.value = "";
    };
    input.onkeydown = ({ key }) => {
      this.#log.scrollTop += 0.9 * this.#log.clientHeight * (PAGE_KEYS[key] ?? 0);
    };
    const panel = byId("chat");
    // Beside the panel, the pointer is over its backdrop.
    panel.onwheel = ({ target, deltaY }) => {
      if (!this.#log.contains(/** @type {Node} */ (target))) this.#log.scrollTop += deltaY;
    };
    panel.addEventListener("close", () => panel.hasAttribute("open") || this.#moveLogTo("hud"));
  }

  open() {
    openPanel("chat");
    // While a panel is open, nothing outside it can be scrolled.
    this.#moveLogTo("chat");
  }

  /** @param {{ from: string | null, text: string }} line From a player, or with none the server. */
  add({ from, text }) {
    const log = this.#log;
    const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    const name = from === null ? "" : element("b", {}, element("bdi", {}, from), ": ");
    const line = log.appendChild(element("p", { className: name ? "" : "server" }, name, text));
    line.onanimationend = () => line.classList.add("faded");
    if (log.children.length > MOST_LINES) log.firstElementChild?.remove();
    if (isAtEnd || !log.closest("dialog")) log.scrollTop = log.scrollHeight;
  }

  /** @param {string} id */
  #moveLogTo(id) {
    byId(id).prepend(this.#log);
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
