// Importing a file, a folder or a Java world that is open.

import * as glue from "../wasm/files.js";
import { takeBytes } from "./bytes.js";
import * as check from "./check.js";
import { inFilesModule, loadFilesModule } from "./files.js";
import * as calls from "./generated/calls.js";
import { OpenedWorld, reading } from "./java/opened.js";
import { isBytes, placeOf } from "./java/places.js";
import { JavaReader, retained } from "./java/reader.js";
import { run } from "./steps.js";

/** @import { Place } from "./java/places.js" */
/** @import { FileSource, ImportOptions, ImportReport } from "./types/index.js" */

/** @type {(world: object, source: FileSource | JavaReader, options?: ImportOptions) => Promise<ImportReport>} */
export async function importInto(world, source, options) {
  const request = takeBytes(calls.worldImportRequest(world, options));
  return calls.worldImportDecoded(world, await decode(source, request, options?.dimension));
}

/** @type {(source: FileSource | JavaReader, request: Uint8Array, dimension?: string | null) => Promise<Uint8Array>} */
async function decode(source, request, dimension) {
  if (isBytes(source)) {
    const file = check.bytes("bytes", source);
    return inFilesModule((files) => files.decode_file(request, file));
  }
  if (!(source instanceof JavaReader)) return decodeAt(placeOf(source), request, dimension);
  const opened = retained(source);
  if (!dimension) return decodeWorld(opened, request);
  opened.release();
  return decodeAt(opened.place, request, dimension);
}

/** @type {(place: Place, request: Uint8Array, dimension?: string | null) => Promise<Uint8Array>} */
async function decodeAt(place, request, dimension) {
  await loadFilesModule();
  if (await run(reading(place, () => glue.is_java_world(place.path)))) {
    return decodeWorld(await OpenedWorld.open(place, dimension ?? undefined), request);
  }
  return run(reading(place, () => glue.decode_hosted_file(request, place.path)));
}

/**
 * It releases the world.
 * @type {(opened: OpenedWorld, request: Uint8Array) => Promise<Uint8Array>}
 */
const decodeWorld = (opened, request) =>
  opened.work((reader) => reader.importing(request)).finally(() => opened.release());
