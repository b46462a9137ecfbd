// Ties the panels to the player's actions, and to what the client reports.

import { Controls } from "../input/controls.js";
import { guardAgainstClosing } from "../input/leaving.js";
import { Chat } from "./chat.js";
import { Debug } from "./debug.js";
import { byId, closePanel, shownPanel } from "./dom.js";
import { Hotbar } from "./hotbar.js";
import { InventoryPanel } from "./inventory.js";
import { Library } from "./library.js";
import { Menu } from "./menu.js";
import { offerOpening } from "./opening.js";
import { PackList } from "./packs.js";

/** @import { ClientEvent } from "voxrt" */
/** @import { Game } from "../game.js" */

export class Interface {
  /** Whether the controls have taken over the look that the server gave the player. */
  hasLook = false;
  #hasJoined = false;
  /** Many slots may change at once, and are then drawn once. */
  #areItemsStale = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const { client, canvas, settings } = game;
    this.hotbar = new Hotbar(game);
    this.inventory = new InventoryPanel(game, () => this.hotbar.draw());
    this.library = new Library(game, (block) => this.hotbar.take(block));
    this.chat = new Chat(client);
    this.menu = new Menu(game);
    this.packList = new PackList(game);
    this.debug = new Debug(game);
    this.controls = new Controls(canvas, client, settings);
    offerOpening(game);
    guardAgainstClosing();
    this.#bindActions();
    this.#sharePointerWithPanels();
    byId("open-menu").onclick = () => this.menu.open();
    for (const button of Array.from(document.querySelectorAll("dialog .close"))) {
      button.addEventListener("click", closePanel);
    }
  }

  #bindActions() {
    const { actions } = this.controls;
    const { client } = this.game;
    for (let slot = 0; slot < 9; slot++) {
      actions.on(`slot-${slot + 1}`, () => this.hotbar.select(slot));
    }
    actions.on("next-slot", () => this.hotbar.select(client.selected + 1));
    actions.on("previous-slot", () => this.hotbar.select(client.selected - 1));
    actions.on("fly", () => client.toggleFlight());
    actions.on("drop", () => this.hotbar.dropOne());
    actions.on("swap-hands", () => this.hotbar.swapHands());
    actions.on("camera", () => this.game.view.nextCamera());
    actions.on("inventory", () => this.inventory.open());
    actions.on("library", () => this.library.open());
    actions.on("chat", () => this.chat.open());
    actions.on("menu", () => this.menu.open());
    actions.on("debug", () => byId("debug").toggleAttribute("hidden"));
  }

  /** A panel frees the pointer, and the game takes it back when that closes. */
  #sharePointerWithPanels() {
    const { mouse } = this.controls;
    let wasLocked = false;
    document.addEventListener("pointerlockchange", () => {
      wasLocked = mouse.isLocked || !!shownPanel();
      document.body.classList.toggle("locked", mouse.isLocked);
      // The browser keeps the Escape that frees the pointer to itself.
      if (!wasLocked && byId("debug").hidden) this.menu.open();
    });
    for (const panel of Array.from(document.querySelectorAll("dialog"))) {
      panel.addEventListener("close", () => {
        // The event comes a frame late, when the next panel may be open already.
        if (shownPanel()) return;
        /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
        if (wasLocked) mouse.lock();
      });
    }
  }

  /** @param {ClientEvent} event */
  handle(event) {
    this.menu.handle(event);
    const { client } = this.game;
    if (event.type === "joined") {
      if (!this.#hasJoined) this.#goToChosenWorld();
      this.#hasJoined = true;
    } else if (event.type === "chat") {
      this.chat.add(event);
    } else if (event.type === "picked") {
      this.hotbar.take(client.world.blocks.name(event.block));
    } else if (event.type === "inventory-loaded") {
      this.hotbar.fillIfBare();
      this.#areItemsStale = true;
    } else if (event.type === "item-changed") {
      this.#areItemsStale = true;
    } else if (event.type === "entered" || event.type === "blocks-changed") {
      this.library.forget();
      this.#areItemsStale = true;
    }
  }

  #goToChosenWorld() {
    const { client, settings } = this.game;
    const isAnother = client.session().worlds.indexOf(settings.world) > 0;
    if (isAnother) client.changeWorld(settings.world);
  }

  /** Shows the resource packs as they now are, and the blocks in their looks. */
  showPacks() {
    this.packList.draw();
    if (this.game.packs.pending) return;
    this.#areItemsStale = true;
    this.library.redraw();
  }

  update() {
    const { client } = this.game;
    if (!this.hasLook && client.prediction !== "offline") {
      this.hasLook = true;
      Object.assign(this.controls.look, { yaw: client.body.yaw, pitch: client.body.pitch });
    }
    if (this.#areItemsStale) {
      this.#areItemsStale = false;
      this.hotbar.draw();
      this.inventory.draw();
    }
    this.debug.update();
  }
}
