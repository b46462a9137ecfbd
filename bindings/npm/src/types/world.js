/** @import { Blocks } from "../blocks.js" */
/** @import { Layer, MeshOptions } from "./meshes.js" */

/**
 * A point, a direction, a cell or a section. Space is right-handed, +Y is up, and a unit is a
 * block. Cells and sections have whole numbers, and a section is 16 cells wide.
 * @typedef {{ x: number, y: number, z: number }} Vec3
 */

/**
 * A column of sections.
 * @typedef {{ x: number, z: number }} Column
 */

/**
 * A box, by its least and its greatest corner.
 * @typedef {{ min: Vec3, max: Vec3 }} Bounds
 */

/**
 * An id, or a name such as `"stone"`, `"oak_slab[type=top]"` or `"#ff8800"`.
 * @typedef {number | string} Block
 */

/**
 * Red, green, blue and alpha in sRGB, each from 0 to 255.
 * @typedef {readonly [number, number, number, number?]} Colour
 */

/**
 * @typedef {object} ColourOptions
 * @property {boolean} [glass] Blended by its alpha, and no obstacle to light.
 * @property {number} [emission] The light that it gives, up to 15. Glass gives none.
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
 */

/**
 * `absent`, `height`, `sky` and `fastLava` are the world's settings. One that is left out is taken
 * from a save or an import, and one that a save contradicts is an error.
 * @typedef {object} WorldOptions
 * @property {Blocks} [blocks] The default is the built-in pack, `java-26.2`.
 * @property {"air" | "unknown"} [absent] What a section that is not loaded stands for: air, the
 *   default, or for streaming, something unknown that bodies wait for.
 * @property {{ min: number, max: number }} [height] The lowest and the highest y, of whole sections,
 *   such as −64 and 319. All beyond is air. By default there are no bounds.
 * @property {number | boolean} [workers] How many workers light and mesh. `true` is one for each
 *   spare core, from 1 to 4. The default is none.
 * @property {boolean} [light] Whether light is worked out. It is by default.
 * @property {boolean} [sky] Whether there is a sky. There is by default.
 * @property {boolean} [colouredLight] Whether block light has colour. By default it has none.
 * @property {boolean} [meshing] Whether meshes are made. They are by default.
 * @property {MeshOptions} [mesh] What goes into them.
 * @property {1 | 2 | 4} [batch] How many sections along each axis one mesh covers.
 * @property {number} [meshLimit] Meshing pauses while untaken meshes would fill this many bytes as
 *   triangles. The default is 1 GiB.
 * @property {number} [memoryLimit] The bytes that blocks and light may fill. The default is 1.5 GiB.
 * @property {boolean} [fastLava] Whether lava's current is as strong as in the Nether.
 * @property {boolean} [keepEdits] Whether an edited section outlives `unloadSection`. It does by
 *   default; turn it off for a world that mirrors blocks which you keep elsewhere.
 */

/**
 * One block for the whole section; an id for each `x + 16z + 256y`; or a palette, with an index for
 * each cell or with the longs in which Java Edition packs them.
 * @typedef {Block | Uint32Array | number[] | {
 *   palette: Uint32Array | Block[],
 *   indices?: Uint16Array | number[],
 *   longs?: BigInt64Array | BigUint64Array,
 * }} SectionData
 */

/**
 * Why an update returned. After `"meshes-full"`, take the meshes and update again.
 * @typedef {"done" | "out-of-time" | "meshes-full" | "waiting-for-jobs" | "waiting-for-source"} UpdateStatus
 */

/**
 * Each from 0 to 15. Sky light is the same at every time of day.
 * @typedef {{ block: number, sky: number }} Light
 */

/**
 * Light that is blended, with the block light in red, green and blue.
 * @typedef {Light & { colour: [number, number, number] }} LightSample
 */

/**
 * A block that gives light, with its level, and that in red, green and blue.
 * @typedef {{ position: Vec3, block: number, level: number, colour: [number, number, number] }} Emitter
 */

/**
 * @typedef {object} BlockFacts
 * @property {number} emission The light that it gives, from 0 to 15.
 * @property {[number, number, number]} emissionColour The same in red, green and blue.
 * @property {number} opacity What light loses on entering it, and at least 1 is lost.
 * @property {Layer} layer
 * @property {boolean} isAir
 * @property {boolean} isCube Whether it is drawn as the six whole sides of its cell.
 * @property {boolean} isOpaqueCube
 * @property {boolean} collides
 * @property {boolean} isPlaceholder Whether it stands for a block that no pack has defined.
 * @property {{ kind: "water" | "lava", amount: number, falling: boolean } | null} fluid
 * @property {number} hardness 0 for a flower, 1.5 for stone, and infinite for bedrock.
 * @property {number} friction
 * @property {{ texture: number, tint: number, colour: Colour }[]} surfaces What its top, side,
 *   bottom, front and details wear: indices into the table's names, and an average colour.
 */

/**
 * @typedef {object} PackChanges
 * @property {{ start: number, end: number }} added The new ids, up to but not including `end`.
 * @property {number[]} redefined
 */

/**
 * @typedef {object} View
 * @property {number} radius Along the ground, in sections, from 2 to 64.
 * @property {number} [verticalRadius] By default the world's whole height, or with none, `radius`.
 */

/**
 * @typedef {object} Progress
 * @property {number} wanted The sections that viewers want, or if none wants any, those loaded.
 * @property {number} loaded Those of them that are loaded.
 * @property {number} published Those of them whose mesh is up to date, empty ones included.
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

/**
 * @typedef {object} ImportReport
 * @property {Bounds | null} bounds The cells that the file spans, unless it held no chunk.
 * @property {number} sections
 * @property {boolean} hasSky Whether the file's dimension has sky light.
 * @property {string[]} unknownBlocks They keep their names, and act as plain cubes.
 * @property {{ chunk: Column | null, cause: string }[]} skipped The chunks that could not be read.
 * @property {number} unfinishedChunks Left out, as the game had not finished generating them.
 */

export {};
