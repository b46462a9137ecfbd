// The menu's list of resource packs.

import { byId, element } from "./dom.js";

/** @import { Game } from "../game.js" */

const MOST_PROBLEMS = 200;

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

export class PackList {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  draw() {
    const { packs, client } = this.game;
    /** @type {(words: string, name: string, onclick: () => void, disabled?: boolean) => Node} */
    const button = (words, name, onclick, disabled = false) =>
      element(
        "button",
        { type: "button", ariaLabel: `${words} ${name}`, onclick, disabled },
        words,
      );
    /** @type {(name: string, ...rest: Node[]) => Node} */
    const row = (name, ...rest) => element("li", {}, element("bdi", {}, name), ...rest);
    const rows = [
      ...packs.ofServer.map(({ name }) => row(name, element("small", {}, "from the server"))),
      ...packs.own.map((own) => {
        const { name } = own.pack;
        const raise = button("Raise", name, () => packs.raise(own), own === packs.own.at(-1));
        return row(
          name,
          raise,
          button("Remove", name, () => packs.remove(own)),
        );
      }),
    ];
    byId("pack-list").replaceChildren(...rows.reverse());

    const report = client.world.resources?.report;
    const size = `${((report?.textureBytes ?? 0) / 2 ** 20).toFixed(1)} MiB`;
    const loaded = report
      ? `${counted(report.textures, "texture")}, ${size}. The top pack wins.`
      : "Drop a resource pack or the game's jar on the page.";
    byId("pack-status").textContent = packs.pending ? "Loading…" : packs.trouble || loaded;
    byId("packs-loading").hidden = !packs.pending;

    const problems = report?.problems ?? [];
    const lines = problems
      .slice(0, MOST_PROBLEMS)
      .map(({ pack, file, cause }) => [pack, file, cause].filter(Boolean).join(": "));
    if (problems.length > lines.length) lines.push(`and ${problems.length - lines.length} more`);
    byId("pack-problems").hidden = !problems.length;
    byId("problem-count").textContent = counted(problems.length, "problem");
    byId("problem-list").replaceChildren(...lines.map((line) => element("li", {}, line)));
  }
}
