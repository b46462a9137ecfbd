// Opens what a player drops on the page or picks in the menu: a world, a model, a skin or resource packs.

import { givenInDrop, pickedFolder } from "../files/given.js";
import { worldIn } from "../files/worlds.js";
import { SoloLink } from "../net/solo-link.js";
import { packOf } from "../packs/files.js";
import { wear } from "../skin.js";
import { byId, closePanel, field } from "./dom.js";
import { warn } from "./notices.js";

/** @import { Given } from "../files/given.js" */
/** @import { Game } from "../game.js" */

const MODEL_FILE = /\.(schem|schematic|litematic|nbt|vox|mcstructure)$/i;

/**
 * @param {Given} given
 * @returns {given is File}
 */
const isModel = (given) => given instanceof File && MODEL_FILE.test(given.name);

/** @param {Game} game */
export function offerOpening(game) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const dropped = event.dataTransfer ? givenInDrop(event.dataTransfer) : [];
    // Text that is dragged into a field is left to the browser.
    if (!dropped.length) return;
    event.preventDefault();
    Promise.all(dropped)
      .then((all) => open(game, all))
      .catch(complain);
  });
  /** @param {Given[]} all */
  const addPacks = (all) => game.packs.add(all.map(packOf));
  offer("open-file", (files) => open(game, files));
  offer("open-folder", (files) => open(game, [pickedFolder(files)]));
  offer("skin", ([file]) => wear(game.client, file));
  byId("default-skin").onclick = () => wear(game.client, null);
  offer("add-pack", addPacks);
  offer("add-folder", (files) => addPacks([pickedFolder(files)]));
}

/**
 * Has a button pick files.
 * @type {(id: string, use: (files: File[]) => Promise<void>) => void}
 */
function offer(id, use) {
  const input = field(`${id}-input`);
  byId(id).onclick = () => input.click();
  input.onchange = () => {
    const files = Array.from(input.files ?? []);
    if (files.length) Promise.resolve(files).then(use).catch(complain);
    // Otherwise the same file could not be picked again.
    input.value = "";
  };
}

/** @type {(game: Game, all: Given[]) => Promise<void>} */
async function open(game, all) {
  const [first] = all;
  const isPicture = first instanceof File && /\.png$/i.test(first.name);
  if (isPicture && all.length === 1) return wear(game.client, first);
  if (all.every(isModel)) {
    const { link } = game.connection;
    if (!(link instanceof SoloLink)) throw new Error("a model is pasted only when you play alone");
    closePanel();
    for (const model of all) link.paste(model);
    return;
  }
  const world = await worldIn(all);
  if (!world) return game.packs.add(all.map(packOf));
  closePanel();
  game.connection.playAlone(world);
}

/** @param {Error} error */
const complain = ({ message }) => warn(`That cannot be opened: ${message.replace(/\.$/, "")}.`);
