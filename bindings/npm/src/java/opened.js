// A Java world in the second module, which a `JavaReader` shares with the worlds and calls that use it.

import * as glue from "../../wasm/files.js";
import { VoxrtError } from "../error.js";
import { filesError, loadFilesModule } from "../files.js";
import { run } from "../steps.js";

/** @import { Steps } from "../steps.js" */
/** @import { Column, Progressed, SaveRecord } from "../types/index.js" */
/** @import { Place } from "./places.js" */

/**
 * Makes a call into the module that may read files.
 * @template T
 * @param {Place} place
 * @param {() => T} call
 * @param {{ readsLittle?: boolean }} [options]
 * @returns {Steps<T>}
 */
export function* reading({ files }, call, options) {
  try {
    return yield* files.serve(call, options);
  } catch (error) {
    throw filesError(error);
  }
}

/**
 * The name and the bytes of each. It frees them.
 * @type {(parcels: glue.Parcels) => [string, Uint8Array<ArrayBuffer>][]}
 */
function unpacked(parcels) {
  try {
    return parcels.names().map((name, index) => [name, /** @type {any} */ (parcels.take(index))]);
  } finally {
    parcels.free();
  }
}

export class OpenedWorld {
  /** Each lets go once, and the last frees it. */
  #holders = 1;

  /**
   * @param {Place} place
   * @param {glue.Reader} reader
   */
  constructor(place, reader) {
    this.place = place;
    this.reader = reader;
  }

  /** @type {(place: Place, dimension: string | undefined) => Promise<OpenedWorld>} */
  static async open(place, dimension) {
    await loadFilesModule();
    const open = () => glue.Reader.open(place.path, dimension);
    return new OpenedWorld(place, await run(reading(place, open)));
  }

  retain() {
    this.#holders++;
    return this;
  }

  release() {
    if (--this.#holders === 0) this.reader.free();
  }

  /** What the main module needs to open a world on it. */
  async facts() {
    return run(reading(this.place, () => this.reader.facts()));
  }

  /**
   * @param {Column} column
   * @returns {Steps<SaveRecord[]>}
   */
  *records({ x, z }) {
    // Its world may be freed while this waits.
    this.retain();
    try {
      const read = () => this.reader.records(x, z);
      const parcels = yield* reading(this.place, read, { readsLittle: true });
      return unpacked(parcels).map(([key, value]) => ({ key, value }));
    } finally {
      this.release();
    }
  }

  /**
   * Does some work a region at a time, and gives the bytes that it has come to.
   * @param {(reader: glue.Reader) => glue.Work} start
   * @param {object} [listener]
   * @param {(file: { path: string, bytes: Uint8Array<ArrayBuffer> }) => unknown} [listener.onFile]
   * @param {(progress: Progressed) => unknown} [listener.progress]
   */
  async work(start, { onFile, progress } = {}) {
    const work = await run(reading(this.place, () => start(this.reader)));
    try {
      const total = work.regions_left();
      for (let done = 0; done < total; done++) {
        progress?.({ done, total });
        const files = await run(reading(this.place, () => step(work, total - done)));
        for (const [path, bytes] of unpacked(files)) await onFile?.({ path, bytes });
      }
      progress?.({ done: total, total });
    } catch (error) {
      // Work in which the module has run out of memory cannot be freed.
      const hasTrapped = error instanceof Error && error.cause instanceof WebAssembly.RuntimeError;
      if (!hasTrapped) work.free();
      throw error;
    }
    return run(reading(this.place, () => work.finish()));
  }
}

/** @type {(work: glue.Work, regionsLeft: number) => glue.Parcels} */
function step(work, regionsLeft) {
  if (work.regions_left() === regionsLeft) return work.step();
  throw new VoxrtError("panic", "a bug in voxrt: a region was done without all of its files");
}
