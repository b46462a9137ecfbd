/** @import { VoxrtError } from "../error.js" */
/** @import { Column, SaveRecord, WorldOptions } from "../generated/types.js" */
/** @import { JavaReader } from "../java/reader.js" */
/** @import { SectionData } from "./world.js" */

/**
 * Records to store, and keys to remove. No key is in both, and one to remove may not be there.
 * @typedef {{ puts: readonly SaveRecord[], deletes: readonly string[] }} Commit
 */

/**
 * Where a world's records are kept. Each call may answer at once or with a promise.
 * @typedef {object} Storage
 * @property {(key: string) => Uint8Array | null | undefined
 *   | Promise<Uint8Array | null | undefined>} get The value under a key, if there is one.
 * @property {(prefix: string) => string[] | Promise<string[]>} list Every key that starts so.
 * @property {(commit: Commit) => void | Promise<void>} commit Does all of it, or throws and does
 *   none. Once it has answered, the change must outlast a crash.
 * @property {() => void | Promise<void>} [close] Called when a world has done with it. Another may
 *   use it afterwards.
 */

/**
 * Gives the sections of a column from the height `start` up to but not including `end`, both
 * counted in sections. It may stop early, and the rest are then air. It is also asked for up to 256
 * sections above a view, for their shade, and must give the same each time.
 * @typedef {(column: Column, start: number, end: number) => SectionData[] | Promise<SectionData[]>} Generate
 */

/**
 * With no seed, generator or base, what lies under the edits is as the save says, and in a new save
 * is air. With a seed or a generator, the default height is −64 to 319.
 * @typedef {object} SourceOptions
 * @property {Storage} [storage] The default is memory of the world's own.
 * @property {number | bigint} [seed] Of the terrain.
 * @property {Generate} [generate] A generator of your own, in place of a seed.
 * @property {JavaReader} [base] A Java world, in place of either. Its chunks are read as viewers come
 *   near, and a new save takes on its height, its sky and its spawn.
 * @property {(error: VoxrtError) => void} [onError] Hears of each failure to load or to save.
 *   Without it `update` and `settle` throw them, and one that no call can throw is logged.
 */

/** @typedef {WorldOptions & SourceOptions} OpenOptions */

export {};
