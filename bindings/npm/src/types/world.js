/** @import { Face, Vec3 } from "../generated/types.js" */

/**
 * An id, or a name such as `"stone"`, `"oak_slab[type=top]"` or `"#ff8800"`.
 * @typedef {number | string} Block
 */

/**
 * A URL, a path in Node, the bytes of a module, or one that has been compiled.
 * @typedef {string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module} WasmSource
 */

/**
 * @typedef {object} InitOptions
 * @property {WasmSource} [wasm] In place of the package's `voxrt/voxrt.wasm`.
 * @property {WasmSource} [filesWasm] In place of `voxrt/files.wasm`, which the first import or
 *   export loads.
 * @property {WasmSource} [resourcesWasm] In place of `voxrt/resources.wasm`, which the first
 *   `loadResources` loads.
 */

/**
 * One block for the whole section; an id for each `x + 16z + 256y`; a palette, with an index for
 * each cell or with the longs in which Java Edition packs them; or what `sectionBytes` gave. To
 * give biomes too, use one of the objects. With none, a section keeps those that were there.
 * @typedef {Block | Uint32Array | number[] | Uint8Array | {
 *   palette: Uint32Array | Block[],
 *   indices?: Uint16Array | number[],
 *   longs?: BigInt64Array | BigUint64Array,
 *   biomes?: SectionBiomes,
 * } | {
 *   cells: Uint32Array | number[],
 *   palette?: undefined,
 *   biomes?: SectionBiomes,
 * }} SectionData
 */

/**
 * One biome for a whole section, or names with an index for each 4×4×4 cells, at `x + 4z + 16y`.
 * @typedef {string | { names: string[], indices: Uint8Array }} SectionBiomes
 */

/**
 * @typedef {object} PlaceOptions
 * @property {{ position: Vec3, face: Face, point?: Vec3, kind?: string } | null} hit What `raycast`
 *   gave. Nothing is placed after a miss, or against a body or an unknown cell.
 * @property {number} [yaw] Where the player looks, in degrees. By default it is straight at the face.
 * @property {number} [pitch]
 * @property {boolean} [sneaking] It keeps chests single and candles from stacking.
 */

/**
 * @typedef {object} View
 * @property {number} radius Along the ground, in sections, from 2 to 64.
 * @property {number} [verticalRadius] By default the world's whole height, or with none, `radius`.
 */

/**
 * @typedef {object} Camera
 * @property {Vec3} position
 * @property {number} radius How many sections away to look along each axis, up to 128.
 * @property {Float64Array | Float32Array | number[]} [planes] The a, b, c and d of each, as of a
 *   frustum. What is seen has `ax + by + cz + d >= 0`, measured from the camera.
 */

/**
 * @typedef {object} Job
 * @property {number} ticket What to cancel it by.
 * @property {boolean} isUrgent Whether it follows a small edit, which a player waits to see.
 * @property {Uint8Array<ArrayBuffer>} bytes All that it reads, for `JobRunner.run`.
 */

export {};

/**
 * A schematic or a `.vox` file that has been written.
 * @typedef {object} Exported
 * @property {Uint8Array} bytes The file.
 * @property {number} blocks How many blocks it has. No kind of air counts, nor `structure_void`.
 * @property {string[]} lost One sentence for each kind of thing that it could not hold.
 */
