// Reads a state's name from each line of standard input, and writes a line of JSON with the quads
// that deepslate gives it, or `null` if that has none or is known to be wrong there.

import { readFileSync } from "node:fs";
import { BlockDefinition, BlockModel, Identifier } from "deepslate";
import { blockstates, models } from "./assets.js";

const SIDES = ["down", "up", "north", "south", "west", "east"];

// deepslate's default UVs are wrong on tops and undersides, so those are filled in first.
for (const { from, to, faces } of Object.values(models).flatMap((model) => model.elements ?? [])) {
  if (faces.up) faces.up.uv ??= [from[0], from[2], to[0], to[2]];
  if (faces.down) faces.down.uv ??= [from[0], 16 - to[2], to[0], 16 - from[2]];
}

const baked = new Map(
  Object.entries(models).map(([name, json]) => [
    `minecraft:block/${name}`,
    BlockModel.fromJson(json),
  ]),
);
const provider = { getBlockModel: (/** @type {object} */ id) => baked.get(id.toString()) ?? null };
for (const model of baked.values()) model.flatten(provider);

/** @type {(name: string) => any[]} */
function elementsOf(name) {
  const model = models[name.replace(/^(minecraft:)?block\//, "")];
  return model?.elements ?? (model?.parent ? elementsOf(model.parent) : []);
}

/** Whether it has a face with no area, which deepslate keeps. */
const hasEmptyFace = (/** @type {any} */ { from, to, faces }) =>
  Object.keys(faces).some((side) => {
    const normal = [1, 2, 0][SIDES.indexOf(side) >> 1];
    return [0, 1, 2].some((axis) => axis !== normal && from[axis] === to[axis]);
  });

/** Whether it is rescaled by another factor than √2, which deepslate always takes. */
const hasOtherScale = (/** @type {any} */ { rotation }) =>
  rotation?.rescale && Math.abs(rotation.angle) !== 45;

/** @type {(block: string, properties: Record<string, string>, cull: object) => any[]} */
function quadsOf(block, properties, cull) {
  /** @type {string[]} */
  const textures = [];
  const getTextureUV = (/** @type {any} */ id) => {
    textures.push(id.path);
    return [0, 0, 1, 1];
  };
  const definition = BlockDefinition.fromJson(blockstates[block]);
  const mesh = definition.getMesh(
    Identifier.create(block),
    properties,
    { getTextureUV },
    provider,
    cull,
  );
  return mesh.quads.map((/** @type {any} */ quad, /** @type {number} */ index) => ({
    corners: quad.vertices().map((/** @type {any} */ { pos }) => [pos.x, pos.y, pos.z]),
    uvs: quad.vertices().map((/** @type {any} */ { texture }) => texture),
    texture: textures[index].replace(/^block\//, ""),
  }));
}

/** @param {string} state */
function answer(state) {
  const [block, list] = state.replace("]", "").split("[");
  if (!blockstates[block]) return null;
  const properties = Object.fromEntries(list?.split(",").map((pair) => pair.split("=")) ?? []);
  const variants = BlockDefinition.fromJson(blockstates[block]).getModelVariants(properties);
  const elements = variants.flatMap((/** @type {any} */ { model }) => elementsOf(model));
  if (elements.length === 0 || elements.some(hasEmptyFace) || elements.some(hasOtherScale))
    return null;
  const quads = quadsOf(block, properties, {});
  return {
    quads,
    // It ignores uvlock, which leaves its positions right.
    hasUvs: !variants.some((/** @type {any} */ { uvlock, x, y }) => uvlock && (x || y)),
    culled: SIDES.map((side) => quads.length - quadsOf(block, properties, { [side]: true }).length),
  };
}

for (const state of readFileSync(0, "utf8").trim().split("\n")) {
  console.log(JSON.stringify(answer(state)));
}
