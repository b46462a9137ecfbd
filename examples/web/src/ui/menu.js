// The menu: where to go, and a control for each setting, whose id is that setting's name.

import { changeSettings, RANGES } from "../settings.js";
import { byId, closePanel, element, field, openPanel } from "./dom.js";
import { NameField } from "./name.js";
import { attempt } from "./notices.js";

/** @import { ClientEvent } from "voxrt" */
/** @import { Game } from "../game.js" */

const SWITCHES = /** @type {const} */ ([
  "night",
  "shadows",
  "fog",
  "heldTorch",
  "bobbing",
  "invertY",
]);
/** The sliders whose settings follow them as they move, each with how its value reads. */
const SLIDERS = {
  fov: (/** @type {number} */ degrees) => `${degrees}°`,
  sensitivity: (/** @type {number} */ factor) => `${Math.round(100 * factor)}%`,
  volume: (/** @type {number} */ share) => `${Math.round(100 * share)}%`,
};
const SLIDER_NAMES = /** @type {(keyof typeof SLIDERS)[]} */ (Object.keys(SLIDERS));

export class Menu {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.name = new NameField(game);
    this.#offerTravel();
    this.#offerSettings();
  }

  open() {
    this.name.reset();
    this.#showWorlds();
    this.#showSettings();
    openPanel("menu");
  }

  /** @param {ClientEvent} event */
  handle(event) {
    this.name.handle(event);
    if (event.type === "joined") this.#showSettings();
    if (event.type === "renamed" || event.type === "chat") this.#showPlayers();
  }

  #offerTravel() {
    const { client, settings } = this.game;
    const leave = (/** @type {() => void} */ action) => attempt(action) && closePanel();
    field("world").onchange = () => {
      changeSettings(settings, { world: field("world").value });
      leave(() => client.changeWorld(settings.world));
    };
    byId("spleef").onclick = () => leave(() => client.changeWorld("spleef"));
    byId("spawn").onclick = () => leave(() => client.respawn());
  }

  #offerSettings() {
    const { settings, distance } = this.game;
    for (const [key, range] of Object.entries(RANGES)) Object.assign(field(key), range);
    for (const key of SWITCHES) {
      field(key).onchange = () => changeSettings(settings, { [key]: field(key).checked });
    }
    for (const key of SLIDER_NAMES) {
      field(key).oninput = () => {
        settings[key] = field(key).valueAsNumber;
        this.#showValues();
      };
      field(key).onchange = () => changeSettings(settings, { [key]: field(key).valueAsNumber });
    }
    field("filter").onchange = () => {
      changeSettings(settings, {
        filter: field("filter").value === "smooth" ? "smooth" : "nearest",
      });
    };
    field("distance").oninput = () => this.#showValues();
    field("distance").onchange = () => {
      changeSettings(settings, { distance: field("distance").valueAsNumber });
      distance.choose(settings.distance);
    };
  }

  #showWorlds() {
    const { client, connection } = this.game;
    const { world, worlds } = client.session();
    const labelOf = (/** @type {string} */ name) => (name === world && connection.title) || name;
    byId("world").replaceChildren(
      ...worlds.map((name) => element("option", { value: name }, labelOf(name))),
    );
    field("world").value = world ?? "";
    field("spleef").disabled = !worlds.includes("spleef");
    this.#showPlayers();
  }

  #showPlayers() {
    byId("players").textContent = `Here: ${this.game.client.session().players.join(", ")}`;
  }

  #showSettings() {
    const { settings, distance } = this.game;
    for (const key of SWITCHES) field(key).checked = settings[key];
    for (const key of SLIDER_NAMES) field(key).valueAsNumber = settings[key];
    field("filter").value = settings.filter;
    field("distance").valueAsNumber = distance.wanted;
    this.#showValues();
  }

  #showValues() {
    for (const key of SLIDER_NAMES) {
      field(`${key}-value`).value = SLIDERS[key](field(key).valueAsNumber);
    }
    const { limit } = this.game.distance;
    const chosen = field("distance").valueAsNumber;
    field("distance-value").value = `${Math.min(chosen, limit)}`;
    byId("distance-limit").textContent =
      chosen > limit ? `This server allows a distance of at most ${limit}.` : "";
  }
}
