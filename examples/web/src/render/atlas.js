// A tile for each of the block table's textures: the resources', or else one that is painted here.

import { painterOf, shaded } from "./painters.js";
import { Samples, squareOf } from "./samples.js";
import { ATLAS_COLUMNS, TILE } from "./shaders.js";

/** @import { Blocks, Resources, World } from "voxrt" */
/** @import { Snippet } from "../net/packages.js" */
/** @import { PackStack } from "../packs/stack.js" */

/**
 * The kinds of tile, as the shader numbers them. One that is `painted` has its own colours, and so
 * has a package's `loose` image. The others take the block's colour, or if loaded, its tint. A
 * `fringed` one is painted, and its green follows the biome's grass.
 */
export const KINDS = { shading: 0, painted: 1, water: 2, lava: 3, glass: 4, loose: 5, fringed: 6 };
/** The sRGB of a tile that leaves a block's colour as it is. */
export const NEUTRAL = 170;

/** @typedef {{ kind: number, pixels: Uint8ClampedArray, isLoaded?: boolean }} Tile */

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
  if (name === "grass_block_side") return { kind: KINDS.fringed, pixels };
  return { kind: isPainted ? KINDS.painted : kindOf(name), pixels };
}

/** @param {string} name */
function kindOf(name) {
  const special = /** @type {"water" | "lava" | "glass" | undefined} */ (
    name.match(/^(water|lava)(?=_(still|flow))|glass/)?.[0]
  );
  return KINDS[special ?? "shading"];
}

/** @param {Blocks} blocks */
function coloursByTexture(blocks) {
  const surfaces = blocks.blockNames().flatMap((block) => blocks.facts(block).surfaces);
  return new Map(surfaces.reverse().map(({ texture, colour }) => [texture, colour]));
}

/** Paints each texture once, however often the table changes. */
export class Atlas {
  /** @type {Map<string, Tile>} */
  #painted = new Map();
  /** @type {WeakMap<Resources, Samples>} */
  #samples = new WeakMap();
  #world;
  #packs;

  /**
   * @param {World} world
   * @param {PackStack} packs
   * @param {Snippet[]} snippets
   */
  constructor(world, packs, snippets) {
    this.#world = world;
    this.#packs = packs;
    this.snippets = snippets;
  }

  /**
   * The tile of each of the table's textures.
   * @returns {Tile[]}
   */
  tiles() {
    const { blocks, resources } = this.#world;
    if (resources && !this.#samples.has(resources)) {
      this.#samples.set(resources, new Samples(resources));
    }
    const samples = resources && this.#samples.get(resources);
    const squares = resources?.tiles() ?? new Uint32Array();
    /** @type {ReturnType<typeof coloursByTexture> | undefined} */
    let colours;
    return blocks.textureNames().map((name, index) => {
      const pixels = samples?.of(squareOf(squares, index));
      if (pixels) {
        const isLoose = this.#packs.looseTextures.has(name.toLowerCase());
        return { kind: isLoose ? KINDS.loose : kindOf(name), pixels, isLoaded: true };
      }
      if (!this.#painted.has(name)) {
        colours ??= coloursByTexture(blocks);
        const [red, green, blue] = colours.get(index) ?? [134, 96, 67];
        this.#painted.set(name, paint(name, [red, green, blue]));
      }
      return /** @type {Tile} */ (this.#painted.get(name));
    });
  }

  /**
   * One picture of the painted tiles, and four words of style for each texture: its place in that
   * picture, its kind, the number of its snippet, and the first texture that has its name.
   */
  layOut() {
    const [tiles, names] = [this.tiles(), this.#world.blocks.textureNames()];
    const painted = tiles.filter(({ isLoaded }) => !isLoaded);
    const rows = Math.ceil(painted.length / ATLAS_COLUMNS);
    const pixels = new Uint8Array(rows * ATLAS_COLUMNS * TILE * TILE * 4);
    for (const [place, tile] of painted.entries()) {
      const [column, row] = [place % ATLAS_COLUMNS, Math.floor(place / ATLAS_COLUMNS)];
      for (let y = 0; y < TILE; y++) {
        const line = tile.pixels.subarray(y * TILE * 4, (y + 1) * TILE * 4);
        pixels.set(line, ((row * TILE + y) * ATLAS_COLUMNS + column) * TILE * 4);
      }
    }

    const places = new Map(painted.map((tile, place) => [tile, place]));
    const firsts = new Map(
      names.map((name, index) => /** @type {const} */ ([name, index])).reverse(),
    );
    const styles = new Uint32Array(Math.ceil(tiles.length / ATLAS_COLUMNS) * ATLAS_COLUMNS * 4);
    for (const [index, tile] of tiles.entries()) {
      const snippet = this.snippets.findIndex(({ name }) => name === names[index]) + 1;
      styles.set(
        [places.get(tile) ?? 0, tile.kind, snippet, firsts.get(names[index]) ?? 0],
        index * 4,
      );
    }
    return { rows, pixels, styles, hasFringes: painted.some(({ kind }) => kind === KINDS.fringed) };
  }
}
