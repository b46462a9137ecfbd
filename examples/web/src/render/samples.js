// Small copies of the resources' textures, for icons.

/** @import { Resources } from "voxrt" */

/** An icon has room for no more texels along a block. */
const MOST_TEXELS = 32;

/**
 * A tile's square in the texture array, from its four words.
 * @type {(tiles: Uint32Array, texture: number) => { x: number, y: number, side: number, layer: number }}
 */
export function squareOf(tiles, texture) {
  const [corner = 0, place = 0] = tiles.subarray(4 * texture);
  return { x: corner & 0xffff, y: corner >>> 16, side: place & 0xffff, layer: (place >> 16) & 255 };
}

export class Samples {
  /** @type {Map<string, Uint8ClampedArray>} */
  #bySquare = new Map();

  /** @param {Resources} resources */
  constructor(resources) {
    const [tiles, { width, levels }] = [resources.tiles(), resources.image("array")];
    for (let texture = 0; texture < tiles.length / 4; texture++) {
      const square = squareOf(tiles, texture);
      if (!square.side) continue;
      const level = Math.max(0, Math.log2(square.side / MOST_TEXELS));
      const [x, y, side, across] = [square.x, square.y, square.side, width].map((n) => n >> level);
      const pixels = new Uint8ClampedArray(4 * side * side);
      for (let row = 0; row < side; row++) {
        const start = 4 * ((square.layer * across + y + row) * across + x);
        pixels.set(levels[level].subarray(start, start + 4 * side), 4 * side * row);
      }
      this.#bySquare.set(JSON.stringify(square), pixels);
    }
  }

  /**
   * The texels of a square, unless the resources lack the texture.
   * @param {ReturnType<typeof squareOf>} square
   */
  of(square) {
    return this.#bySquare.get(JSON.stringify(square));
  }
}
