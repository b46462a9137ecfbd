// The pack's textures, each painted by a function from a texel's place to its colour.

/** @typedef {[number, number, number, number]} Colour */
/** @typedef {(x: number, y: number, frame: number) => Colour} Painter */
/** @typedef {{ paint: Painter, side?: number, frames?: number, options?: object }} Texture */

/** @type {Colour} */
const CLEAR = [0, 0, 0, 0];
/** Grass, leaves and water are grey, and get their colour from their biome. */
const GREY = 0xb4b4b4;
const EARTH = 0x8a6444;
const ROCK = 0x85878c;
const DEEP_ROCK = 0x50525c;
const WOOD = 0xb08c54;

/** A number from 0 to 1 that follows from its arguments alone. */
function noise(/** @type {number[]} */ ...numbers) {
  let bits = 17;
  for (const number of numbers) {
    bits = Math.imul(bits ^ Math.floor(number), 0x9e3779b1);
    bits ^= bits >>> 15;
  }
  return (Math.imul(bits, 0x85ebca6b) >>> 8) / 2 ** 24;
}

/** @type {(rgb: number, brightness?: number, alpha?: number) => Colour} */
function shade(rgb, brightness = 1, alpha = 255) {
  const channel = (/** @type {number} */ shift) =>
    Math.min(255, Math.round(((rgb >> shift) & 255) * brightness));
  return [channel(16), channel(8), channel(0), alpha];
}

/** @type {(rgb: number, contrast: number, grain?: [number, number]) => Painter} */
const speckled =
  (rgb, contrast, [across, down] = [1, 1]) =>
  (x, y) =>
    shade(rgb, 1 + contrast * (noise(rgb, x / across, y / down) + noise(x, y) / 2 - 0.75));

/** How far down a block's side its grass hangs. */
const fringe = (/** @type {number} */ x) => 3 + Math.floor(noise(x, 5) * 3);

/** @type {(ground: number, metal: number) => Painter} */
const ore = (ground, metal) => (x, y) =>
  noise(metal, x / 2, y / 2) > 0.8
    ? shade(metal, 0.85 + noise(x, y) * 0.3)
    : speckled(ground, 0.25, [4, 1])(x, y, 0);

/** @type {(bark: number) => Painter} */
const rings = (bark) => (x, y) => {
  const ring = Math.max(Math.abs(x - 7.5), Math.abs(y - 7.5));
  return ring > 7 ? shade(bark) : shade(WOOD, Math.floor(ring) % 2 ? 1 : 0.85);
};

/** @type {Texture} */
const leaves = {
  paint: (x, y) => (noise(x, y, 3) < 0.3 ? CLEAR : speckled(0x9a9a9a, 0.6, [2, 2])(x, y, 0)),
  options: { texture: { mipmap_strategy: "dark_cutout" } },
};

/** @type {(petal: number) => Texture} */
const flower = (petal) => ({
  paint: (x, y) => {
    const fromHeart = Math.hypot(x - 7.5, y - 6.5);
    if (fromHeart < 1) return shade(0xf0c030);
    if (fromHeart < 3) return shade(petal, 0.85 + noise(x, y) * 0.3);
    const isStalk = (x === 7 && y > 8) || (y === 20 - x && x > 7 && x < 11);
    return isStalk ? shade(0x4c8a30) : CLEAR;
  },
});

/** @type {Painter} */
const blades = (x, y) =>
  x % 3 !== 0 && y > 3 + noise(x, 9) * 10 ? shade(GREY, 0.7 + noise(x, y / 3) * 0.4) : CLEAR;

/** A wave that repeats with the texture, and moves down it from frame to frame. */
const ripples = (/** @type {number} */ rgb, /** @type {number} */ alpha, side = 16) => ({
  side,
  frames: 8,
  options: { animation: { frametime: 4, interpolate: true } },
  /** @type {Painter} */
  paint: (x, y, frame) => {
    const phase = ((y - 2 * frame) / 8 + Math.sin((x * Math.PI) / 8) / 2) * Math.PI;
    return shade(rgb, 1 + 0.12 * Math.sin(phase), alpha);
  },
});

/** @type {Record<string, Texture>} */
export const textures = {
  stone: { paint: speckled(ROCK, 0.25, [4, 1]) },
  deepslate: { paint: speckled(DEEP_ROCK, 0.35, [5, 2]) },
  dirt: { paint: speckled(EARTH, 0.35, [2, 2]) },
  gravel: { paint: speckled(0x8c8480, 0.5, [2, 2]) },
  sand: { paint: speckled(0xdccc98, 0.12) },
  sandstone: { paint: speckled(0xd4c08c, 0.2, [16, 2]) },
  snow: { paint: speckled(0xf0f4f8, 0.05, [2, 2]) },
  grass_block_top: { paint: speckled(GREY, 0.35, [1, 2]) },
  grass_block_side: {
    paint: (x, y) => speckled(y < fringe(x) ? 0x668440 : EARTH, 0.35, [2, 2])(x, y, 0),
  },
  grass_block_side_overlay: {
    paint: (x, y) => (y < fringe(x) ? speckled(GREY, 0.35)(x, y, 0) : CLEAR),
  },
  coal_ore: { paint: ore(ROCK, 0x282828) },
  copper_ore: { paint: ore(ROCK, 0xd07848) },
  iron_ore: { paint: ore(ROCK, 0xd8b098) },
  oak_log: { paint: speckled(0x6c5434, 0.5, [1, 6]) },
  oak_log_top: { paint: rings(0x6c5434) },
  birch_log: { paint: (x, y) => shade(noise(x / 3, y) > 0.85 ? 0x383430 : 0xdcd8d0) },
  birch_log_top: { paint: rings(0xdcd8d0) },
  spruce_log: { paint: speckled(0x443020, 0.5, [1, 6]) },
  spruce_log_top: { paint: rings(0x443020) },
  oak_planks: {
    paint: (x, y) => {
      const isJoint = y % 4 === 3 || x === Math.floor(noise(y / 4) * 16);
      return isJoint ? shade(WOOD, 0.65) : speckled(WOOD, 0.15, [8, 1])(x, y, 0);
    },
  },
  // It is twice as fine as the rest.
  bricks: {
    side: 32,
    paint: (x, y) => {
      const along = x + (Math.floor(y / 8) % 2) * 8;
      const isMortar = y % 8 === 7 || along % 16 === 15;
      return isMortar ? shade(0xc8c0b4) : speckled(0xa05040, 0.25, [3, 2])(x, y, 0);
    },
  },
  glass: { paint: (x, y) => (x % 15 === 0 || y % 15 === 0 ? shade(0xd0e8f0) : CLEAR) },
  oak_leaves: leaves,
  birch_leaves: leaves,
  spruce_leaves: leaves,
  short_grass: { paint: blades },
  fern: { paint: (x, y) => (y % 2 === 1 && Math.abs(x - 7.5) < y / 2 ? shade(GREY, 0.8) : CLEAR) },
  poppy: flower(0xd83028),
  dandelion: flower(0xf8dc40),
  cornflower: flower(0x5070e0),
  oxeye_daisy: flower(0xf4f4f0),
  water_still: ripples(0xc4c4c4, 180),
  water_flow: ripples(0xc4c4c4, 180, 32),
  lava_still: ripples(0xe07018, 255),
  lava_flow: ripples(0xe07018, 255, 32),
  "example:paper_lamp": {
    paint: (x, y) => (y % 4 === 0 || x % 8 === 0 ? shade(0x603820) : shade(0xffe0a0)),
  },
};
