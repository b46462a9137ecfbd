// Textures of our own, made by code. A painter gives one texel of a tile of 16 by 16.

/**
 * A shade of the block's own colour, where 1 leaves it as it is; or sRGB of its own; or `null` for
 * a hole. A negative shade is a hole that still tints glass.
 * @typedef {number | number[] | null} Texel
 * @typedef {{ noise: (x: number, y: number) => number, colour: number[], name: string }} Tile
 * @typedef {(x: number, y: number, tile: Tile) => Texel} Painter
 */

/** @type {(colour: number[], shade: number) => number[]} */
export const shaded = (colour, shade) => colour.map((part) => part * shade ** (1 / 2.2));
/** @type {(x: number, y: number) => number} */
const fromEdge = (x, y) => Math.min(x, y, 15 - x, 15 - y);
/** @type {(strength: number) => (x: number, y: number, tile: Tile) => number} */
const speckled =
  (strength) =>
  (x, y, { noise }) =>
    1 + (Math.floor(noise(x, y) * 4) / 3 - 0.5) * strength;

const LEAF = [72, 120, 44];
const TURF = [83, 108, 51];
// biome-ignore format: a table
const GEMS = Object.entries({
  coal: [34, 34, 38], iron: [222, 176, 146], copper: [224, 124, 78], gold: [252, 216, 70], redstone: [236, 24, 20],
  diamond: [96, 236, 226], emerald: [40, 214, 100], lapis: [34, 74, 196], quartz: [236, 230, 222],
});
// biome-ignore format: a table
const PETALS = Object.entries({
  "dandelion|sunflower": [255, 222, 52], "poppy|red_|rose": [226, 40, 34], "cornflower|blue_": [86, 122, 240],
  "daisy|white_|valley|bluet": [244, 244, 238], "allium|lilac": [190, 124, 236], "pink_|peony": [240, 170, 214],
  "orange_|torchflower": [246, 140, 40],
});
/** Half the width of each piece of a spike, at its root and at its end. */
const SPIKE_RADII = Object.entries({
  base$: [7, 5],
  middle$: [5, 5],
  frustum$: [5, 3],
  merge$: [3, 1],
  tip$: [3, -0.5],
});

/** @type {(table: [string, number[]][], name: string) => number[] | undefined} */
const lookUp = (table, name) => table.find(([pattern]) => name.match(pattern))?.[1];

/** @type {(x: number, y: number, tile: Tile) => number} */
function rock(x, y, { noise }) {
  const band = Math.floor(noise(((x + (y >> 1) * 5) & 15) >> 2, y + 16) * 3);
  return 0.8 + band * 0.15 + noise(x, y) * 0.12;
}

/** @type {Painter} */
function cobbles(x, y, { noise }) {
  const stones = Array.from({ length: 9 }, (_, index) => {
    const gap = (
      /** @type {number} */ at,
      /** @type {number} */ place,
      /** @type {number} */ axis,
    ) => ((at - (place + noise(index, axis) * 0.8) * (16 / 3) + 40) % 16) - 8;
    return [Math.hypot(gap(x, index % 3, 20), gap(y, Math.floor(index / 3), 21)), index];
  }).sort(([a], [b]) => a - b);
  const [[nearest, index], [next]] = stones;
  return next - nearest < 0.9 ? 0.5 : 1.05 + noise(index, 22) * 0.45 - nearest * 0.06;
}

/** @type {(width: number, height: number, joint: number) => Painter} */
const courses =
  (width, height, joint) =>
  (x, y, { noise }) => {
    const [row, along] = [
      Math.floor(y / height),
      (x + (Math.floor(y / height) * width) / 2 + 3) & 15,
    ];
    if (y % height === height - 1 || along % width === 0) return joint;
    return 0.92 + noise(Math.floor(along / width), row + 20) * 0.22 + noise(x >> 1, y) * 0.16;
  };

/** @type {Painter} */
function blades(x, y, { noise, name }) {
  const height = /bottom|plant$|cane|kelp/.test(name)
    ? 16
    : 4 + noise(x, 20) * 11 - Math.abs(x - 7.5) * 0.6;
  const lean = (x + Math.round(((15 - y) * (x - 7.5)) / -40)) & 15;
  return 15 - y < height && lean % 3 !== 1
    ? 0.75 + (15 - y) * 0.045 + noise(lean, 21) * 0.35
    : null;
}

/** @type {Painter} */
function flower(x, y, tile) {
  const petals = lookUp(PETALS, tile.name) ?? tile.colour;
  const isBush = /_(top|bottom)$/.test(tile.name);
  const reach = Math.hypot(x - 7.5, y - 8.5);
  if (isBush && Math.abs(x - 7.5) < 6 && tile.noise(x, y) > 0.3) {
    return shaded(
      tile.noise(x >> 1, 20 + (y >> 1)) > 0.7 ? petals : LEAF,
      speckled(0.5)(x, y, tile),
    );
  }
  if (reach < 1) return shaded([250, 200, 70], 0.8);
  if (reach < 2.7) return shaded(petals, speckled(0.4)(x, y, tile));
  return y > 10 && (x === 7 || Math.abs(x - 7) === 15 - y) && Math.abs(x - 7) < 3 ? LEAF : null;
}

/** @type {(top?: number[]) => Painter} */
const fringed = (top) => (x, y, tile) =>
  shaded(y < 6 + tile.noise(x, 20) * 3.5 ? (top ?? TURF) : tile.colour, speckled(0.45)(x, y, tile));

/** @type {Painter} */
function ore(x, y, tile) {
  const isVein = fromEdge(x, y) > 1 && tile.noise((x + (y & 2)) >> 1, 20 + (y >> 1)) > 0.76;
  const stone = /deepslate/.test(tile.name)
    ? [80, 80, 83]
    : /nether/.test(tile.name)
      ? [98, 38, 38]
      : [126, 126, 126];
  return shaded(isVein ? (lookUp(GEMS, tile.name) ?? tile.colour) : stone, rock(x, y, tile));
}

/** @type {Painter} */
function door(x, y, tile) {
  const isPanel = (x + 5) % 8 < 3 && (y + 5) % 8 < 3;
  if (isPanel && !/bottom$/.test(tile.name)) return null;
  return (fromEdge(x, y) === 0 || isPanel ? 0.65 : 1.05) + tile.noise(x, y >> 2) * 0.15;
}

/** @type {Painter} */
function spike(x, y, tile) {
  const [root, end] = lookUp(SPIKE_RADII, tile.name) ?? [4, 4];
  const along = (tile.name.includes("_up_") ? 15 - y : y) / 15;
  return Math.abs(x - 7.5) < root + (end - root) * along ? rock(x, y, tile) : null;
}

/** @type {Painter} */
function sunflowerHead(x, y, tile) {
  const reach = Math.hypot(x - 7.5, y - 7.5);
  if (reach > 4.5) return null;
  const front = reach < 2 ? [150, 96, 30] : [255, 222, 52];
  return shaded(tile.name.endsWith("back") ? LEAF : front, speckled(0.4)(x, y, tile));
}

/**
 * The first whose pattern matches a texture's name paints it.
 * @type {[RegExp, Painter][]}
 */
const BY_NAME = [
  [/^$/, () => 1],
  [/^water/, () => 1],
  [
    /^lava|magma|glowstone|shroomlight/,
    (x, y, { noise }) => 0.55 + noise(x >> 1, 20 + (y >> 1)) ** 2 * 1.1 + noise(x, y) * 0.2,
  ],
  [/pane_top$/, () => 1.2],
  [
    /glass/,
    (x, y) =>
      fromEdge(x, y) === 0 || (x + y === 7 && x > 1 && x < 6) || (x + y === 24 && x > 10 && x < 14)
        ? 1.2
        : -1,
  ],
  [/grass_block_side/, fringed()],
  [/grass_block_snow/, fringed([245, 250, 252])],
  [/_ore$/, ore],
  [/(dripstone|spike)_(up|down)_/, spike],
  [/^sunflower_(front|back)/, sunflowerHead],
  [
    /leaves|^vine|^mangrove_roots|roots(_pot)?$|lichen|litter|petals|wildflowers/,
    (x, y, tile) => (tile.noise(x + 20, y) < 0.22 ? null : speckled(1)(x, y, tile)),
  ],
  [
    /(log|crimson_stem|warped_stem)_top$/,
    (x, y, { noise }) =>
      fromEdge(x, y) ? 0.85 + (fromEdge(x, y) % 2) * 0.25 + noise(x, y) * 0.1 : 0.4,
  ],
  [
    /^birch_(log|wood)/,
    (x, y, { noise }) => (noise((x + y * 3) >> 2, y) > 0.86 ? 0.1 : 1.05 + noise(x, y) * 0.15),
  ],
  [
    /_log(_lit)?$|_wood$|hyphae|cactus_side|hay_block|bamboo_stalk/,
    (x, y, { noise }) => 0.6 + noise(x, 20) * 0.5 + noise(x, (y + x * 3) >> 2) * 0.35,
  ],
  [/planks|bookshelf|barrel|chest|crafting|mosaic|composter/, courses(16, 4, 0.55)],
  [/stone_brick|_tiles?$|deepslate_brick/, courses(16, 8, 0.55)],
  [/brick/, courses(8, 4, 0.6)],
  [/cobble|bedrock|furnace|blackstone/, cobbles],
  [/door/, door],
  [
    /ladder/,
    (x, y) => (x % 10 === 2 || x % 10 === 3 ? 0.8 : y % 4 === 1 && fromEdge(x, 8) ? 1.2 : null),
  ],
  [
    /rail/,
    (x, y, tile) =>
      x % 10 === 2 || x % 10 === 3
        ? [176, 176, 180]
        : y % 4 < 2 && fromEdge(x, 8)
          ? tile.colour
          : null,
  ],
  [/bars|spawner|grate|vault/, (x, y) => (x % 4 === 3 || y % 8 === 7 ? 1.1 : null)],
  [
    /cobweb/,
    (x, y) =>
      x === y || x + y === 15 || x === 8 || y === 8 || fromEdge(x, y) % 3 === 2 ? 1 : null,
  ],
  [
    /^(soul_)?fire(_0)?$|_fire$/,
    (x, y, { noise }) => (y > noise(x, 20) * 11 ? 0.6 + y * 0.08 : null),
  ],
  [
    /mushroom$|fungus/,
    (x, y) =>
      y > 9 && y < 13 && Math.abs(x - 7.5) < y - 8 ? 1.1 : y > 12 && x >> 1 === 4 ? 2 : null,
  ],
  [
    /sapling|^dead_bush|^bush$|_bush_(stage|plant)|bamboo_stage|firefly/,
    (x, y, tile) =>
      x === 7 && y > 9
        ? 0.4
        : Math.hypot(x - 7.5, y - 8) < 3.5 + tile.noise(x, y) * 3
          ? speckled(0.9)(x, y, tile)
          : null,
  ],
  [
    /dandelion|poppy|orchid|allium|bluet|tulip|daisy|flower(_top|_bottom)?$|rose|valley|lilac|peony|eyeblossom/,
    flower,
  ],
  [
    /(^|_)(sea|dry_)?grass(_top|_bottom)?$|fern|(?<!cocoa)_stage_?\d|cane|kelp|vines|sprouts|(melon|pumpkin|dripleaf)_stem|hanging_moss/,
    blades,
  ],
  [/grass_block|dirt|gravel|podzol|mud|soul_s|netherrack|moss|farmland|mycelium/, speckled(0.45)],
  [/sandstone/, (x, y, { noise }) => 0.85 + noise(0, y >> 1) * 0.2 + noise(x, y) * 0.1],
  [/sand|powder|wool|carpet/, speckled(0.2)],
  [/snow|concrete|terracotta|ice|quartz|clay/, speckled(0.09)],
  [
    /_block$|(bone|honey|structure|test)_block|copper$|polished|smooth|cut_|chiseled|lamp/,
    (x, y, { noise }) => (fromEdge(x, y) ? 1 + noise(x, y) * 0.12 : x * y ? 0.65 : 1.3),
  ],
  [/stone|slate|ite$|tuff|basalt|obsidian/, rock],
];

/** @type {(name: string) => Painter} */
export const painterOf = (name) =>
  BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? speckled(0.2);
