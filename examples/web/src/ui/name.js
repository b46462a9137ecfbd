// The menu's field for the player's name.

import { VoxrtError } from "voxrt";
import { changeSettings, guestName } from "../settings.js";
import { byId, field, shownPanel } from "./dom.js";
import { warn } from "./notices.js";

/** @import { ClientEvent } from "voxrt" */
/** @import { Game } from "../game.js" */

export class NameField {
  #input = field("name");
  #hasJoined = false;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#input.oninput = () => this.#showProblem("");
    this.#input.onchange = () => this.#ask();
    this.#input.onkeydown = (event) => {
      if (event.key === "Escape") this.reset();
      if (event.key !== "Enter" || event.isComposing) return;
      // Enter would close the menu before the answer is there.
      event.preventDefault();
      this.#ask();
    };
  }

  /** Shows the name that the player has. */
  reset() {
    this.#input.value = this.#game.settings.name;
    this.#showProblem("");
  }

  /** @param {ClientEvent} event */
  handle(event) {
    const { settings } = this.#game;
    if (event.type === "joined") {
      this.#hasJoined = true;
    } else if (event.type === "renamed") {
      changeSettings(settings, { name: event.name });
    } else if (event.type === "rename-refused") {
      this.#refuse(event.reason);
    } else if (event.type === "left" && !this.#hasJoined && /taken/.test(event.reason)) {
      if (/^Guest \d+$/.test(settings.name)) joinAsAnotherGuest();
    }
  }

  #ask() {
    const { client, connection, settings } = this.#game;
    if (this.#input.value.trim() === settings.name) return;
    // With no connection, another name is another player. That is only for one who is kept out.
    if (this.#hasJoined && !connection.isJoined && !/name/.test(connection.refusal)) {
      this.#refuse("it can be changed once the server is back");
      return;
    }
    try {
      client.rename(this.#input.value);
    } catch (error) {
      if (!(error instanceof VoxrtError)) throw error;
      this.#refuse(error.message);
    }
  }

  /** @param {string} cause */
  #refuse(cause) {
    const words = `The name is not changed: ${cause}.`;
    this.#showProblem(words);
    if (shownPanel()?.id !== "menu") warn(words);
  }

  /** @param {string} words */
  #showProblem(words) {
    this.#input.setCustomValidity(words);
    byId("name-problem").textContent = words;
  }
}

/** Another tab of this browser has the made-up name. This one's is not remembered. */
function joinAsAnotherGuest() {
  const address = new URL(location.href);
  address.searchParams.set("name", guestName());
  location.replace(address);
}
