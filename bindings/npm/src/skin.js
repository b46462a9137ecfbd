import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { decodeSkin } from "./resources.js";

/** The picture that an avatar wears. It is plain data, and needs no `free`. */
export class Skin {
  /**
   * @param {Uint8Array} [pixels] 64 to a row, in 64 rows or the older 32. Each is four bytes of sRGB
   *   and alpha. With none, it is voxrt's own skin.
   */
  constructor(pixels) {
    if (pixels?.length === 0) check.refuse("`pixels`", "64×64 or 64×32 pixels", pixels);
    const made = calls.skinFromPixels(pixels ?? new Uint8Array());
    /**
     * Its 64×64 pixels, row by row from the top.
     * @type {Uint8Array}
     * @readonly
     */
    this.pixels = made.pixels;
    /**
     * Whether its arms are three pixels wide, and not four.
     * @type {boolean}
     * @readonly
     */
    this.isSlim = made.isSlim;
  }

  /**
   * Reads a skin from a PNG file.
   * @param {Uint8Array | ArrayBuffer | Blob} file
   */
  static async read(file) {
    const png = check.bytes("`file`", file instanceof Blob ? await file.arrayBuffer() : file);
    return new Skin(await decodeSkin(png));
  }
}

/**
 * What the calls take for a skin, or for the default one.
 * @param {Skin | null} skin
 */
export function pixelsOf(skin) {
  if (skin === null) return new Uint8Array();
  return skin instanceof Skin ? skin.pixels : check.refuse("`skin`", "a Skin or null", skin);
}
