import { changeSettings } from "../settings.js";
import { byId, closePanel, element, field, openPanel } from "./dom.js";
import { attempt } from "./notices.js";

/** @import { Game } from "../game.js" */

/** A server keeps every name that it has seen, so there must be many to choose from. */
export const guestName = () => `Guest ${100_000 + Math.floor(Math.random() * 900_000)}`;

export class Menu {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const { client, settings } = game;
    const leave = (/** @type {() => void} */ action) => attempt(action) && closePanel();
    const travel = (/** @type {string} */ world) => {
      changeSettings(settings, { world });
      leave(() => client.changeWorld(world));
    };
    field("name").onchange = () => {
      if (!field("name").reportValidity()) return;
      changeSettings(settings, { name: field("name").value.trim() });
      // A name is given when joining.
      location.reload();
    };
    field("world").onchange = () => travel(field("world").value);
    byId("spleef").onclick = () => leave(() => client.changeWorld("spleef"));
    byId("spawn").onclick = () => leave(() => client.respawn());
    for (const key of ["night", "shadows"]) {
      field(key).onchange = () => changeSettings(settings, { [key]: field(key).checked });
    }
    field("distance").oninput = () => {
      field("distance-value").value = field("distance").value;
    };
    field("distance").onchange = () => {
      changeSettings(settings, { distance: field("distance").valueAsNumber });
      game.setRadius(settings.distance);
    };
  }

  open() {
    const { client, settings, radius, title } = this.game;
    const { world, worlds } = client.session();
    byId("world").replaceChildren(
      ...worlds.map((name) =>
        element("option", { value: name }, (name === world && title) || name),
      ),
    );
    field("world").value = world ?? "";
    field("spleef").disabled = !worlds.includes("spleef");
    field("name").value = settings.name;
    field("night").checked = settings.night;
    field("shadows").checked = settings.shadows;
    for (const id of ["distance", "distance-value"]) field(id).value = `${radius}`;
    byId("players").textContent = `Here: ${client.session().players.join(", ")}`;
    openPanel("menu");
  }
}
