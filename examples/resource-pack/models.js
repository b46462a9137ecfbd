// The pack's models and blockstates. Blocks that have only a texture here keep voxrt's own shapes.

const SIDES = ["down", "up", "north", "south", "west", "east"];
const UPRIGHT = SIDES.slice(2);

/** @type {(sides: string[], face: (side: string) => object) => object} */
const facesOf = (sides, face) => Object.fromEntries(sides.map((side) => [side, face(side)]));

/** @type {(sides: string[], face: (side: string) => object) => object} */
const wholeCell = (sides, face) => ({
  from: [0, 0, 0],
  to: [16, 16, 16],
  faces: facesOf(sides, (side) => ({ cullface: side, ...face(side) })),
});

/** @type {(from: number[], to: number[], more?: object) => object} */
const box = (from, to, more) => ({
  from,
  to,
  faces: facesOf(SIDES, () => ({ texture: "#all" })),
  ...more,
});

/** One of a plant's two sheets, which reach from corner to corner. */
const sheet = (/** @type {number} */ angle) => ({
  from: [1, 0, 8],
  to: [15, 16, 8],
  shade: false,
  rotation: { origin: [8, 8, 8], axis: "y", angle, rescale: true },
  faces: facesOf(["north", "south"], () => ({ texture: "#all", uv: [0, 0, 16, 16], tintindex: 0 })),
});

/** @type {(parent: string, texture: string) => object} */
const wearing = (parent, texture) => ({
  parent: `example:block/${parent}`,
  textures: { all: `block/${texture}` },
});

/** @type {(model: string) => object[]} */
const inFourTurns = (model) =>
  [0, 90, 180, 270].map((y) => ({ model: `example:block/${model}`, y }));

const PLANTS = ["short_grass", "fern", "poppy", "dandelion", "cornflower", "oxeye_daisy"];
const TURNED = ["stone", "dirt", "sand"];

/** @type {Record<string, string>} */
const TURF_TEXTURES = { up: "#top", down: "#bottom" };

/**
 * By their names in the namespace `example`.
 * @type {Record<string, object>}
 */
export const models = {
  whole: { elements: [wholeCell(SIDES, () => ({ texture: "#all" }))] },
  plant: { ambientocclusion: false, elements: [sheet(45), sheet(-45)] },
  turf: {
    textures: {
      top: "block/grass_block_top",
      side: "block/grass_block_side",
      bottom: "block/dirt",
      fringe: "block/grass_block_side_overlay",
    },
    elements: [
      wholeCell(SIDES, (side) => ({
        texture: TURF_TEXTURES[side] ?? "#side",
        ...(side === "up" && { tintindex: 0 }),
      })),
      wholeCell(UPRIGHT, () => ({ texture: "#fringe", tintindex: 0 })),
    ],
  },
  post: { textures: { all: "block/oak_planks" }, elements: [box([6, 0, 6], [10, 16, 10])] },
  rail: { textures: { all: "block/oak_planks" }, elements: [box([7, 9, 0], [9, 13, 6])] },
  // For a block pack to name, as it would a model from Blockbench.
  paper_lamp: {
    textures: { all: "example:block/paper_lamp" },
    elements: [
      box([7, 0, 7], [9, 4, 9]),
      box([4, 4, 4], [12, 14, 12], {
        light_emission: 15,
        rotation: { origin: [8, 8, 8], axis: "y", angle: 22.5 },
      }),
    ],
  },
  ...Object.fromEntries(TURNED.map((name) => [name, wearing("whole", name)])),
  ...Object.fromEntries(PLANTS.map((name) => [name, wearing("plant", name)])),
};

/**
 * By the names of the game's blocks.
 * @type {Record<string, object>}
 */
export const blockstates = {
  grass_block: { variants: { "snowy=false": inFourTurns("turf") } },
  oak_fence: {
    multipart: [
      { apply: { model: "example:block/post" } },
      ...["north", "east", "south", "west"].map((side, turns) => ({
        when: { [side]: "true" },
        apply: { model: "example:block/rail", y: 90 * turns, uvlock: true },
      })),
    ],
  },
  ...Object.fromEntries(TURNED.map((name) => [name, { variants: { "": inFourTurns(name) } }])),
  ...Object.fromEntries(
    PLANTS.map((name) => [name, { variants: { "": { model: `example:block/${name}` } } }]),
  ),
};
