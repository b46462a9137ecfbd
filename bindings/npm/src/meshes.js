// Hands meshes over in the form that was asked for, as arrays that the caller owns.

import { LAYERS } from "./blocks.js";
import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { keysOfTriangleOptions, namesPackedLayout } from "./generated/values.js";
import * as memory from "./memory.js";
import { borrowing } from "./owners.js";

/** @import { Blocks } from "./blocks.js" */
/** @import { Owner } from "./owners.js" */
/** @import { MeshForm, PackedMesh, Triangles, Vec3 } from "./types/index.js" */

export const FORM_KEYS = ["packed", "vertex", ...keysOfTriangleOptions];

/** Where `ends` has the last of the quads before the translucent ones. */
const LAST_CUTOUT_END = 13;

/**
 * Converts up to `limit` meshes. The form is checked before any is taken.
 * @param {MeshForm} form
 * @param {Blocks | Owner} blocks The table that they are of.
 * @param {number} limit
 * @param {() => Owner | undefined} next
 * @returns {any[]}
 */
export function convertMeshes({ packed, vertex, ...options }, blocks, limit, next) {
  /** @param {(mesh: Owner) => object} contentsOf */
  const convertAll = (contentsOf) => {
    const convention = options.convention ?? "opengl";
    const meshes = [];
    while (meshes.length < limit) {
      const mesh = next();
      if (!mesh) break;
      const convert = () => ({ ...calls.meshPlace(mesh, convention), ...contentsOf(mesh) });
      meshes.push(borrowing(mesh, convert));
    }
    return meshes;
  };
  if (packed !== undefined) {
    check.choice("packed", packed, namesPackedLayout);
    if (vertex || Object.values(options).some((value) => value && value !== "opengl")) {
      check.refuse("packed", "left out with the options for triangles", packed);
    }
    return convertAll((mesh) => quadsOf(mesh, packed));
  }
  if (options.atlas !== undefined) calls.checkTriangleOptions(options, blocks);
  if (vertex !== undefined) {
    const { stride, attributes = [] } = check.options(vertex, ["stride", "attributes"], "vertex");
    const layout = calls.layoutNew(options, check.whole("stride", stride), attributes);
    return borrowing(layout, () => convertAll((mesh) => verticesOf(mesh, layout)));
  }
  return borrowing(calls.triangulatorNew(options), (triangulator) =>
    convertAll((mesh) => calls.triangulatorRun(triangulator, mesh)),
  );
}

/** @type {(mesh: Owner, layout: PackedMesh["layout"]) => object} */
function quadsOf(mesh, layout) {
  const words = calls.meshWords(mesh, layout);
  return { layout, words, extras: calls.meshExtras(mesh), ends: calls.meshEnds(mesh) };
}

/** @type {(mesh: Owner, layout: Owner) => object} */
function verticesOf(mesh, layout) {
  const layers = LAYERS.map((layer) => {
    const { vertices, indices } = calls.layoutVertices(layout, mesh, layer);
    return [layer, { vertices: takeBytes(vertices), indices }];
  });
  return Object.fromEntries(layers);
}

/**
 * The buffers of a mesh, or of a list of meshes, for `postMessage` to move and not copy.
 * @param {object} meshes
 * @returns {ArrayBuffer[]}
 */
export function transferList(meshes) {
  const found = new Set([meshes]);
  for (const item of found) {
    if (ArrayBuffer.isView(item)) found.add(item.buffer);
    else if (Object(item) === item) for (const part of Object.values(item)) found.add(part);
  }
  return [...found].filter((item) => item instanceof ArrayBuffer);
}

/**
 * Reorders a layer's indices in place, so that the quads farthest from the eye are drawn first.
 * @param {Pick<Triangles, "positions" | "indices">} triangles
 * @param {Vec3} eye In the same space as the positions.
 */
export function sortTriangles(triangles, eye) {
  const positions = check.array("positions", triangles?.positions, Float32Array, 12);
  if (Array.isArray(triangles.indices)) check.refuse("indices", "a Uint32Array", triangles.indices);
  const indices = check.array("indices", triangles.indices, Uint32Array, 6);
  indices.set(calls.sortedIndices(positions, indices, eye));
}

/**
 * The numbers of a packed mesh's translucent quads, farthest from the eye first.
 * @param {Pick<PackedMesh, "layout" | "words" | "ends">} mesh
 * @param {Blocks} blocks The table that it was made with.
 * @param {Vec3} eye From the mesh's origin.
 * @returns {Uint32Array}
 */
export function translucentOrder(mesh, blocks, eye) {
  check.choice("layout", mesh?.layout, namesPackedLayout);
  const stride = mesh.layout === "plain" ? 4 : 8;
  const first = check.whole(`ends[${LAST_CUTOUT_END}]`, mesh.ends?.[LAST_CUTOUT_END]);
  const words = check.array("words", mesh.words, Uint32Array, stride).subarray(first * stride);
  return calls.translucentOrder(blocks, words, stride, eye).map((quad) => first + quad);
}

/**
 * Code for a shader. Its function `vxr_vertex` decodes a packed quad, and `vxr_texel` reads a texture.
 * @param {"glsl" | "wgsl"} language
 */
export function shaderSource(language) {
  check.choice("language", language, ["glsl", "wgsl"]);
  memory.checkReady();
  return memory.terminatedText(memory.exports[`vxr_${language}`]());
}
