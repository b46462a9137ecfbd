/** @import { Layer, MeshPlace, PackedLayout, TriangleOptions, Triangles, VertexAttribute } from "../generated/types.js" */

/**
 * How a mesh is handed over. The default is an array for each attribute of indexed triangles. With
 * `vertex` it is vertices of your own layout. With `packed`, which excludes the other options, it is
 * quads for a shader that uses `shaderSource`.
 * @typedef {TriangleOptions & { packed?: PackedLayout, vertex?: VertexLayout }} MeshForm
 */

/**
 * @typedef {object} VertexLayout
 * @property {number} stride The bytes from one vertex to the next.
 * @property {readonly VertexAttribute[]} attributes
 */

/** @typedef {MeshPlace & Record<Layer, Triangles>} TriangleMesh */

/** @typedef {MeshPlace & Record<Layer, { vertices: Uint8Array, indices: Uint32Array }>} VertexMesh */

/**
 * Quads sorted by layer, and within each by facing as in `Triangles`. `ends[7 * layer + facing]` is
 * the number of quads up to the end of that group. `extras` has two more words for each quad, for
 * `vxr_with_extras`, or none if no quad has a biome's colour or an offset.
 * @typedef {MeshPlace & { layout: PackedLayout, words: Uint32Array, extras: Uint32Array, ends: Uint32Array }} PackedMesh
 */

/**
 * The mesh that a form asks for.
 * @template Form
 * @typedef {Form extends { packed: string } ? PackedMesh
 *   : Form extends { vertex: object } ? VertexMesh : TriangleMesh} MeshOf
 */

export {};
