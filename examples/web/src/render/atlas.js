// One picture with a tile for each of the block table's textures.

import { painterOf, shaded } from "./painters.js";
import { ATLAS_COLUMNS, TILE } from "./shaders.js";

/** @import { Blocks } from "voxrt" */
/** @import { Assets } from "../net/packages.js" */

/** The kinds of tile, as the shader numbers them. */
export const KINDS = { shading: 0, painted: 1, water: 2, lava: 3, glass: 4 };
/** The sRGB of a tile that leaves a block's colour as it is. */
export const NEUTRAL = 170;

/** @typedef {{ kind: number, pixels: Uint8ClampedArray }} Tile */

/** @param {string} name */
function noiseOf(name) {
  const seed = [...name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
  return (/** @type {number} */ x, /** @type {number} */ y) => {
    let bits = Math.imul(seed + x * 7919 + y * 104729, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
  };
}

/** @type {(name: string, colour: number[]) => Tile} */
export function paint(name, colour) {
  const [painter, tile] = [painterOf(name), { name, colour, noise: noiseOf(name) }];
  const texels = Array.from({ length: TILE * TILE }, (_, at) =>
    painter(at % TILE, (at / TILE) | 0, tile),
  );
  const isPainted = texels.some(Array.isArray);
  const pixels = new Uint8ClampedArray(texels.length * 4);
  for (const [at, texel] of texels.entries()) {
    // A hole keeps a colour too, or mipmaps would darken its edges.
    if (isPainted) pixels.set(Array.isArray(texel) ? texel : colour, at * 4);
    else pixels.fill(shaded([NEUTRAL], Math.abs(Number(texel ?? 1)))[0], at * 4, at * 4 + 3);
    pixels[at * 4 + 3] = texel === null || (typeof texel === "number" && texel < 0) ? 0 : 255;
  }
  const special = /** @type {"water" | "lava" | "glass" | undefined} */ (
    name.match(/^(water|lava)(?=_(still|flow))|glass/)?.[0]
  );
  return { kind: isPainted ? KINDS.painted : KINDS[special ?? "shading"], pixels };
}

/** Paints each texture once, however often the table grows. */
export class Atlas {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();

  /** @param {Assets} assets */
  constructor({ textures, snippets }) {
    this.snippets = snippets;
    for (const [name, pixels] of textures) this.#tiles.set(name, { kind: KINDS.painted, pixels });
  }

  /**
   * The tile of each of a table's textures.
   * @param {Blocks} blocks
   */
  tiles(blocks) {
    const names = blocks.textureNames();
    if (names.some((name) => !this.#tiles.has(name))) {
      const surfaces = blocks.blockNames().flatMap((block) => blocks.facts(block).surfaces);
      const colours = new Map(surfaces.reverse().map(({ texture, colour }) => [texture, colour]));
      for (const [index, name] of names.entries()) {
        const [red, green, blue] = colours.get(index) ?? [134, 96, 67];
        if (!this.#tiles.has(name)) this.#tiles.set(name, paint(name, [red, green, blue]));
      }
    }
    return names.map((name) => /** @type {Tile} */ (this.#tiles.get(name)));
  }

  /**
   * The picture, and for each tile its kind and the number of its snippet.
   * @param {Blocks} blocks
   */
  layOut(blocks) {
    const [tiles, names] = [this.tiles(blocks), blocks.textureNames()];
    const rows = Math.ceil(tiles.length / ATLAS_COLUMNS);
    const pixels = new Uint8Array(rows * ATLAS_COLUMNS * TILE * TILE * 4);
    const styles = new Uint8Array(rows * ATLAS_COLUMNS * 2);
    for (const [index, tile] of tiles.entries()) {
      const [column, row] = [index % ATLAS_COLUMNS, Math.floor(index / ATLAS_COLUMNS)];
      for (let y = 0; y < TILE; y++) {
        const line = tile.pixels.subarray(y * TILE * 4, (y + 1) * TILE * 4);
        pixels.set(line, ((row * TILE + y) * ATLAS_COLUMNS + column) * TILE * 4);
      }
      styles.set(
        [tile.kind, this.snippets.findIndex(({ name }) => name === names[index]) + 1],
        index * 2,
      );
    }
    return { rows, pixels, styles };
  }
}
