// Hands meshes over in the form that was asked for, as arrays that the caller owns.

import { LAYERS, reading } from "./blocks.js";
import * as check from "./check.js";
import { CONVENTIONS } from "./space.js";
import { borrowing, wasm } from "./wasm.js";

/** @import { RawForm, RawMesh } from "../wasm/voxrt.js" */
/** @import { Blocks } from "./blocks.js" */
/** @import { MeshForm, MeshOptions, PackedMesh, Triangles, Vec3 } from "./types/index.js" */

export const FORM_KEYS = ["packed", "vertex", "convention", "atlas", "overlap"];
export const MESH_KEYS = ["merge", "ambientOcclusion", "lighting"];
const LIGHTINGS = /** @type {const} */ (["none", "flat", "smooth"]);
const LAYOUTS = ["plain", "coloured"];
// biome-ignore format: a list
const ATTRIBUTES = ["position", "normal", "uv", "colour", "shadedColour", "light", "lightColour", "texture", "tint", "flow", "block"];
// biome-ignore format: a list
const FORMATS = ["float32", "unorm8", "snorm8", "unorm16", "snorm16", "uint8", "uint16", "uint32"];

/** @param {MeshOptions} options */
export function meshBits({ merge, ambientOcclusion, lighting = "smooth" }) {
  const merges = +check.flag("merge", merge, true);
  const shades = +check.flag("ambientOcclusion", ambientOcclusion, true);
  return merges | (shades << 1) | (check.choice("lighting", lighting, LIGHTINGS) << 2);
}

/** @type {(bits: number) => Required<MeshOptions>} */
export function meshOptionsOf(bits) {
  return { merge: !!(bits & 1), ambientOcclusion: !!(bits & 2), lighting: LIGHTINGS[bits >> 2] };
}

/** @param {MeshForm} form */
function rawForm({ packed, vertex, convention = "opengl", atlas, overlap = 0 }) {
  if (packed !== undefined) {
    check.choice("packed", packed, LAYOUTS);
    if (vertex || atlas || overlap || convention !== "opengl") {
      check.refuse("packed", "left out with the options for triangles", packed);
    }
  }
  const { stride, attributes = [] } = check.options(vertex, ["stride", "attributes"], "vertex");
  const numbers = check.list("attributes", attributes).flatMap((item) => {
    const given = check.options(
      item,
      ["attribute", "format", "components", "offset"],
      "attributes",
    );
    return [
      check.choice("attribute", given.attribute, ATTRIBUTES),
      check.choice("format", given.format, FORMATS),
      check.whole("components", given.components),
      check.whole("offset", given.offset),
    ];
  });
  return new (wasm().RawForm)(
    check.choice("convention", convention, CONVENTIONS),
    atlas === undefined ? atlas : check.array("atlas", atlas, Float32Array, 4),
    check.number("overlap", overlap, 0, 0.25),
    vertex && check.whole("stride", stride),
    new Uint32Array(numbers),
  );
}

/**
 * Converts up to `limit` meshes. The form is checked before any is taken.
 * @param {MeshForm} form
 * @param {number} limit
 * @param {() => RawMesh | undefined} next
 * @returns {any[]}
 */
export function convertMeshes(form, limit, next) {
  return borrowing(rawForm(form), (converter) => {
    const meshes = [];
    while (meshes.length < limit) {
      const raw = next();
      if (!raw) break;
      meshes.push(borrowing(raw, () => convert(raw, form, converter)));
    }
    return meshes;
  });
}

/** @type {(raw: RawMesh, form: MeshForm, converter: RawForm) => object} */
function convert(raw, { packed, vertex }, converter) {
  const section = check.vec3(raw.section());
  const mesh = { section, origin: check.vec3(converter.origin(raw)), digest: raw.digest() };
  if (packed) {
    return { ...mesh, layout: packed, words: raw.words(packed === "coloured"), ends: raw.ends() };
  }
  const buffers = vertex ? converter.vertices(raw) : converter.triangles(raw);
  const layers = LAYERS.map((layer) => [layer, (vertex ? vertices : triangles)(buffers)]);
  return { ...mesh, ...Object.fromEntries(layers) };
}

/** @param {any[]} buffers */
function vertices(buffers) {
  return { vertices: new Uint8Array(buffers.shift()), indices: new Uint32Array(buffers.shift()) };
}

/** @type {(buffers: any[]) => Triangles} */
function triangles(buffers) {
  return {
    positions: new Float32Array(buffers.shift()),
    normals: new Float32Array(buffers.shift()),
    uvs: new Float32Array(buffers.shift()),
    colours: new Float32Array(buffers.shift()),
    light: new Uint8Array(buffers.shift()),
    lightColours: new Uint8Array(buffers.shift()),
    textures: new Uint32Array(buffers.shift()),
    tints: new Uint8Array(buffers.shift()),
    flows: new Int8Array(buffers.shift()),
    indices: new Uint32Array(buffers.shift()),
    ends: new Uint32Array(buffers.shift()),
  };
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
  wasm().sort_triangles(positions, indices, ...check.point("eye", eye));
}

/**
 * The numbers of a packed mesh's translucent quads, farthest from the eye first.
 * @param {Pick<PackedMesh, "layout" | "words" | "ends">} mesh
 * @param {Blocks} blocks The table that it was made with.
 * @param {Vec3} eye From the mesh's origin.
 * @returns {Uint32Array}
 */
export function translucentOrder(mesh, blocks, eye) {
  const stride = 4 << check.choice("layout", mesh?.layout, LAYOUTS);
  const first = check.whole("ends[13]", mesh.ends?.[13]);
  const words = check.array("words", mesh.words, Uint32Array, stride).subarray(first * stride);
  const from = check.point("eye", eye);
  const order = reading(blocks, (raw) => wasm().translucent_order(raw, words, stride, ...from));
  return order.map((quad) => first + quad);
}

/**
 * Code for a vertex shader, whose function `vxr_vertex` decodes a packed quad.
 * @param {"glsl" | "wgsl"} language
 */
export function shaderSource(language) {
  return wasm().shader_source(check.choice("language", language, ["glsl", "wgsl"]) === 1);
}
