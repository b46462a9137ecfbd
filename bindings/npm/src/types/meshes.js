/** @import { Vec3 } from "./world.js" */

/**
 * The pass in which to draw a face, in this order.
 * @typedef {"opaque" | "cutout" | "translucent"} Layer
 */

/**
 * An engine's handedness, up axis, winding and texture origin. `"opengl"` is voxrt's own.
 * @typedef {"opengl" | "three" | "godot" | "unity" | "unreal"} Convention
 */

/**
 * What goes into a mesh. By default everything is on.
 * @typedef {object} MeshOptions
 * @property {boolean} [merge] Whether equal faces become one quad. It never changes the shading.
 * @property {boolean} [ambientOcclusion]
 * @property {"none" | "flat" | "smooth"} [lighting]
 */

/**
 * How a mesh is handed over. The default is an array for each attribute of indexed triangles.
 * @typedef {object} MeshForm
 * @property {"plain" | "coloured"} [packed] As quads of 4 words, or of 8 with coloured light, for
 *   a shader that uses `shaderSource`. It excludes the other options.
 * @property {VertexLayout} [vertex] As vertices of your own layout.
 * @property {Convention} [convention]
 * @property {Float32Array | number[]} [atlas] For each texture index, the u and v of its top left
 *   and then of its bottom right corner. Merged quads are split again.
 * @property {number} [overlap] How far opaque quads grow, in blocks: 1/512 closes pinholes.
 */

/**
 * @typedef {object} VertexLayout
 * @property {number} stride The bytes from one vertex to the next.
 * @property {readonly VertexAttribute[]} attributes
 */

/**
 * @typedef {object} VertexAttribute
 * @property {"position" | "normal" | "uv" | "colour" | "shadedColour" | "light" | "lightColour"
 *   | "texture" | "tint" | "flow" | "block"} attribute As in `Triangles`. `"shadedColour"` has
 *   daylight and occlusion multiplied in, for an unlit material, and `"block"` is the id.
 * @property {"float32" | "unorm8" | "snorm8" | "unorm16" | "snorm16" | "uint8" | "uint16" | "uint32"} format
 * @property {number} components From 1 to 4.
 * @property {number} offset In bytes.
 */

/**
 * @typedef {object} MeshPlace
 * @property {Vec3} section Its section, or the least of its batch.
 * @property {Vec3} origin Where to put it, in the convention's axes.
 * @property {bigint} digest A hash of its place and its quads, or 0 if it is empty or has no world.
 *   The sum over a world, modulo 2⁶⁴, is the `mesh_hash` that the command `voxrt` prints.
 */

/**
 * One layer's triangles. Each quad has four vertices and six indices.
 * @typedef {object} Triangles
 * @property {Float32Array} positions Three for each vertex, in blocks from the mesh's origin.
 * @property {Float32Array} normals Three for each.
 * @property {Float32Array} uvs Two for each: one repeat for each block, or within an atlas.
 * @property {Float32Array} colours Four for each: the block's own, linear, with no light in it.
 * @property {Uint8Array} light Four for each: sky light, block light, how open the corner is, and
 *   0. Read them as normalised.
 * @property {Uint8Array} lightColours Four for each: block light in red, green and blue, and 0.
 *   It is empty if all of the light is white.
 * @property {Uint32Array} textures One for each: an index into the table's texture names.
 * @property {Uint8Array} tints One for each: an index into the table's tint names.
 * @property {Int8Array} flows Two for each: where a fluid's surface flows, normalised.
 * @property {Uint32Array} indices
 * @property {Uint32Array} ends Where the indices end of the quads that face down, up, north, south,
 *   west, east, and at an angle.
 */

/** @typedef {MeshPlace & Record<Layer, Triangles>} TriangleMesh */

/** @typedef {MeshPlace & Record<Layer, { vertices: Uint8Array, indices: Uint32Array }>} VertexMesh */

/**
 * Quads sorted by layer, and within each by facing as in `Triangles`. `ends[7 * layer + facing]` is
 * the number of quads up to the end of that group.
 * @typedef {MeshPlace & { layout: "plain" | "coloured", words: Uint32Array, ends: Uint32Array }} PackedMesh
 */

/**
 * The mesh that a form asks for.
 * @template Form
 * @typedef {Form extends { packed: string } ? PackedMesh
 *   : Form extends { vertex: object } ? VertexMesh : TriangleMesh} MeshOf
 */

export {};
