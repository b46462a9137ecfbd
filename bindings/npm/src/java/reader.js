import * as glue from "../../wasm/files.js";
import { takeBytes } from "../bytes.js";
import * as check from "../check.js";
import { VoxrtError } from "../error.js";
import * as calls from "../generated/calls.js";
import { checkReady } from "../memory.js";
import { saveInto } from "../saves.js";
import { sources } from "../source.js";
import { MemoryStorage } from "../storage.js";
import { OpenedWorld } from "./opened.js";
import { placeOf } from "./places.js";
import { lightReportOf, parseReport } from "./reports.js";

/** @import { Bounds, ChangedFile, FileSource, LightReport, RelightOptions, WrittenEdits } from "../types/index.js" */
/** @import { World } from "../world.js" */

/**
 * The world of each reader, until that is freed.
 * @type {WeakMap<object, OpenedWorld | undefined>}
 */
const openedWorlds = new WeakMap();

/**
 * Keeps a reader's world open, even if the reader is freed, until it is released.
 * @param {JavaReader} reader
 */
export const retained = (reader) => openedOf(reader).retain();

/** @param {JavaReader} reader */
function openedOf(reader) {
  const opened = openedWorlds.get(reader);
  if (opened) return opened;
  if (openedWorlds.has(reader)) throw new VoxrtError("stale_id", "this reader has been freed");
  throw new VoxrtError("invalid_argument", "expected a reader from `await JavaReader.open`");
}

/**
 * One dimension of a Java Edition world, whose chunks are read only when they are needed. It can be
 * imported, or be the `base` of `World.open`. It never writes to its files.
 */
export class JavaReader {
  /**
   * Opens a world's folder, a folder or a zip that holds one world, a folder of regions, or one `.mca`
   * file.
   * @param {FileSource} source
   * @param {{ dimension?: string | undefined }} [options] It is "overworld", "nether", "end" or
   *   "namespace:name". The default is the overworld, or else the only one there is.
   * @returns {Promise<JavaReader>}
   */
  static async open(source, options) {
    checkReady();
    const { dimension } = check.options(options, ["dimension"]);
    if (dimension !== undefined) check.text("dimension", dimension);
    const reader = new JavaReader();
    openedWorlds.set(reader, await OpenedWorld.open(placeOf(source), dimension));
    return reader;
  }

  /**
   * What a save knows this world by, wherever its files are moved: its seed and its dimension. Worlds
   * of one seed have the same, as do all that lack a `level.dat`.
   * @returns {string}
   */
  get identity() {
    return openedOf(this).reader.identity();
  }

  /**
   * The cells that each of its region files spans in x and z. To work through a world of any size,
   * import one of these after another as `area`.
   * @returns {Bounds[]}
   */
  areas() {
    const numbers = openedOf(this).reader.areas();
    /** @param {number} at */
    const cell = (at) => ({ x: numbers[at], y: numbers[at + 1], z: numbers[at + 2] });
    return Array.from({ length: numbers.length / 6 }, (_, index) => ({
      min: cell(6 * index),
      max: cell(6 * index + 3),
    }));
  }

  /**
   * Patches the edits of a world that has this base into copies of its files, which must be of 1.18
   * or later. Block entities, heightmaps and light follow, and all else stays byte for byte.
   *
   * Store the files in their order, each whole or not at all, and only while the game is closed.
   * @param {World} world
   * @returns {Promise<WrittenEdits>}
   */
  async writeEdits(world) {
    const base = takeBytes(calls.worldJavaBase(world));
    const opened = retained(this);
    try {
      const save = new MemoryStorage();
      await saveInto(world, sources.get(world), save);
      /** @type {ChangedFile[]} */
      const files = [];
      const report = await opened.work((reader) => reader.writing(base, parcelsOf(save)), {
        onFile: (file) => files.push(file),
      });
      return { ...parseReport(report), files };
    } finally {
      opened.release();
    }
  }

  /**
   * Lights the world from its blocks, a region at a time, and compares with the light that the game
   * stored. With `onFile` it also repairs that, under the rules of `writeEdits`.
   * @param {RelightOptions} [options]
   * @returns {Promise<LightReport>}
   */
  async relight(options) {
    const keys = ["area", "list", "onFile", "progress"];
    const { area, list = 0, ...functions } = check.options(options, keys);
    const listener = check.functions(functions, keys);
    const corners = cornersOf(area);
    check.whole("list", list);
    const opened = retained(this);
    try {
      /** @param {glue.Reader} reader */
      const start = (reader) => reader.relighting(corners, list, !!listener.onFile);
      return lightReportOf(await opened.work(start, listener));
    } finally {
      opened.release();
    }
  }

  /**
   * Gives its memory back, as soon as no world and no call still uses it. To free it twice is
   * harmless, and any other use is then an error.
   */
  free() {
    openedWorlds.get(this)?.release();
    openedWorlds.set(this, undefined);
  }

  /** Frees it at the end of a `using` block. */
  [Symbol.dispose]() {
    this.free();
  }
}

/** @param {MemoryStorage} save */
function parcelsOf(save) {
  const parcels = new glue.Parcels();
  for (const key of save.list()) parcels.add(key, /** @type {Uint8Array} */ (save.get(key)));
  return parcels;
}

/** @type {(area: Bounds | null | undefined) => Int32Array} */
function cornersOf(area) {
  if (area === undefined || area === null) return new Int32Array();
  const { min, max } = check.object("area", area, "{ min, max }");
  const corners = [check.point("area.min", min), check.point("area.max", max)];
  return check.array("the corners of area", corners.flatMap(Object.values), Int32Array);
}
