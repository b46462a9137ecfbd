// Ties the panels to their keys, and to what the client reports.

import { Controls } from "../controls.js";
import { Debug } from "./debug.js";
import { byId, element, field, openPanel } from "./dom.js";
import { Hotbar } from "./hotbar.js";
import { Labels } from "./labels.js";
import { Library } from "./library.js";
import { guestName, Menu } from "./menu.js";
import { attempt } from "./notices.js";
import { offerOpening } from "./opening.js";
import { PackList } from "./packs.js";

/** @import { ClientEvent } from "voxrt" */
/** @import { Game } from "../game.js" */

const CHAT_LINES = 50;

export class Interface {
  labels = new Labels();
  /** Whether the controls have taken over the look that the server gave the player. */
  hasLook = false;
  #hasJoined = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const { client, canvas } = game;
    this.hotbar = new Hotbar(game);
    this.library = new Library(game, (block) => this.hotbar.take(block));
    this.menu = new Menu(game);
    this.packList = new PackList(game);
    offerOpening(game);
    this.debug = new Debug(game);
    this.controls = new Controls(canvas, client, {
      onKey: (code) => this.#command(code),
      onWheel: (steps) => this.hotbar.select(client.selected + steps),
    });
    addEventListener("panel", () => this.controls.stop());
    byId("open-menu").onclick = () => this.menu.open();
    byId("chat-form").onsubmit = () => {
      const { value } = field("chat-input");
      if (!value.trim() || attempt(() => client.chat(value))) field("chat-input").value = "";
    };
    let wasLocked = false;
    document.addEventListener("pointerlockchange", () => {
      const isPanelOpen = !!document.querySelector("dialog[open]");
      wasLocked = this.controls.isLocked || isPanelOpen;
      document.body.classList.toggle("locked", this.controls.isLocked);
      // The browser keeps the Escape that frees the pointer to itself.
      if (!wasLocked && byId("debug").hidden) this.menu.open();
    });
    for (const panel of Array.from(document.querySelectorAll("dialog"))) {
      panel.addEventListener("close", () => {
        /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
        if (wasLocked) this.controls.lock();
      });
    }
  }

  /** @param {string} code */
  #command(code) {
    const slot = code.match(/^Digit([1-9])$/)?.[1];
    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      KeyE: () => this.library.open(),
      KeyT: () => openPanel("chat"),
      KeyF: () => this.game.client.toggleFlight(),
      Escape: () => this.menu.open(),
      F3: () => byId("debug").toggleAttribute("hidden"),
    };
    const command = slot ? () => this.hotbar.select(Number(slot) - 1) : commands[code];
    command?.();
    return !!command;
  }

  /** @param {ClientEvent} event */
  handle(event) {
    const { client, settings } = this.game;
    if (event.type === "joined") {
      const isElsewhere =
        settings.world !== client.session().worlds[0] &&
        client.session().worlds.includes(settings.world);
      if (!this.#hasJoined && isElsewhere) client.changeWorld(settings.world);
      this.#hasJoined = true;
    } else if (
      event.type === "left" &&
      !this.#hasJoined &&
      /^Guest \d+$/.test(settings.name) &&
      /taken/.test(event.reason)
    ) {
      // Another tab of this browser has the made-up name.
      const address = new URL(location.href);
      address.searchParams.set("name", guestName());
      location.replace(address);
    } else if (event.type === "chat") {
      const log = byId("chat-log");
      const name =
        event.from === null ? "" : element("b", {}, element("bdi", {}, event.from), ": ");
      log.append(element("p", { className: name ? "" : "server" }, name, event.text));
      if (log.children.length > CHAT_LINES) log.firstElementChild?.remove();
    } else if (event.type === "picked") {
      this.hotbar.take(client.world.blocks.name(event.block));
    } else if (["entered", "blocks-changed", "item-changed"].includes(event.type)) {
      this.library.forget();
      this.hotbar.draw();
    }
  }

  /** Shows the resource packs as they now are, and the blocks in their looks. */
  showPacks() {
    this.packList.draw();
    if (this.game.packs.pending) return;
    this.hotbar.draw();
    this.library.redraw();
  }

  update() {
    const { client } = this.game;
    if (!this.hasLook && client.prediction !== "offline") {
      this.hasLook = true;
      Object.assign(this.controls.look, { yaw: client.body.yaw, pitch: client.body.pitch });
    }
    this.debug.update();
  }
}
