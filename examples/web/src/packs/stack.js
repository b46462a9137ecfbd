// The resource packs that the world wears: the server's, and above them the player's own.

import { rememberedPacks, rememberPacks } from "./store.js";
import { texturesOf } from "./trials.js";

/** @import { World } from "voxrt" */
/** @import { Assets } from "../net/packages.js" */
/** @import { Pack } from "./files.js" */

/** @typedef {{ pack: Pack, textures: string[] }} OwnPack */

/** @type {(error: unknown) => string} */
const causeOf = (error) => {
  const { message, name } = /** @type {Error} */ (error);
  return (message || name).replace(/\.$/, "");
};

export class PackStack {
  /** The player's, lowest first. @type {OwnPack[]} */
  own = [];
  /** The changes that are under way. They take their turns. */
  pending = 0;
  /** Why the last change was refused or is not remembered, or nothing. */
  trouble = "";
  /** The textures that come from the loose images of packages. @type {Set<string>} */
  looseTextures = new Set();
  #lastChange = Promise.resolve();
  #world;
  #assets;
  #listener;

  /**
   * @param {World} world
   * @param {Assets} assets
   * @param {{ changed: () => void, warn: (words: string) => void }} listener
   */
  constructor(world, assets, listener) {
    this.#world = world;
    this.#assets = assets;
    this.#listener = listener;
  }

  /** Lowest first. */
  get ofServer() {
    return [...this.#assets.resourcePacks, ...this.#assets.loosePacks];
  }

  /** Loads the server's packs, and those that the browser remembers. */
  start() {
    return this.#inTurn("The resource packs cannot be loaded", async () => {
      // They stay listed if they fail, so that the player can remove them.
      this.own = await rememberedPacks();
      try {
        if (this.own.length || this.ofServer.length) await this.#load(this.own);
      } catch (error) {
        if (this.own.length) await this.#load([]);
        throw error;
      }
    });
  }

  /**
   * Adds all of some packs, or none. One takes the place of any with its name. A jar has a look
   * for every block, and so goes under the player's other packs.
   * @param {Promise<Pack>[]} reading
   */
  add(reading) {
    const read = Promise.all(reading);
    // Its failure is reported when its turn comes.
    read.catch(() => {});
    return this.#change(async (stack) => {
      for (const pack of await read) {
        const added = { pack, textures: await texturesOf(pack) };
        const place = stack.findIndex((own) => own.pack.name === pack.name);
        if (place >= 0) stack[place] = added;
        else if (/\.jar$/i.test(pack.name)) stack.unshift(added);
        else stack.push(added);
      }
      return stack;
    });
  }

  /** @param {OwnPack} removed */
  remove(removed) {
    return this.#change(async (stack) => stack.filter((own) => own !== removed));
  }

  /**
   * Has a pack change places with the one above it.
   * @param {OwnPack} raised
   */
  raise(raised) {
    return this.#change(async (stack) => {
      const place = stack.indexOf(raised);
      if (place >= 0) stack.splice(place, 2, ...stack.slice(place, place + 2).reverse());
      return stack;
    });
  }

  /** @param {(stack: OwnPack[]) => Promise<OwnPack[]>} edit It gets a copy. */
  #change(edit) {
    return this.#inTurn("Nothing has changed", async () => {
      const stack = await edit([...this.own]);
      await this.#load(stack);
      this.own = stack;
      await rememberPacks(stack).catch((error) =>
        this.#complain("This browser will not remember the change of resource packs", error),
      );
    });
  }

  /** @param {OwnPack[]} stack */
  async #load(stack) {
    await this.#world.loadResources([...this.ofServer, ...stack.map(({ pack }) => pack)]);
    const covered = new Set(stack.flatMap(({ textures }) => textures));
    this.looseTextures = new Set(this.#assets.looseTextures.filter((name) => !covered.has(name)));
    this.#listener.changed();
  }

  /**
   * @param {string} failure What to say if it throws.
   * @param {() => Promise<void>} work
   */
  #inTurn(failure, work) {
    this.pending++;
    this.#listener.changed();
    this.#lastChange = this.#lastChange.then(async () => {
      this.trouble = "";
      await work().catch((error) => this.#complain(failure, error));
      this.pending--;
      this.#listener.changed();
    });
    return this.#lastChange;
  }

  /** @type {(words: string, error: unknown) => void} */
  #complain(words, error) {
    this.trouble = `${words}: ${causeOf(error)}.`;
    this.#listener.warn(this.trouble);
  }
}
