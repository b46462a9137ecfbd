// Writing a box of a world as a schematic or a `.vox` file.

import { takeBytes } from "./bytes.js";
import { inFilesModule } from "./files.js";
import * as calls from "./generated/calls.js";

/** @import { Exported, ExportOptions, ModelFormat } from "./types/index.js" */

/** @type {(world: object, format: ModelFormat, options?: ExportOptions) => Promise<Exported>} */
export async function exportModel(world, format, options) {
  // The blocks are taken before any waiting, during which the world may change.
  const request = takeBytes(calls.worldExportRequest(world, format, options));
  return inFilesModule((files) => {
    const written = new files.WrittenModel(request);
    return { blocks: written.blocks(), lost: written.lost(), bytes: written.into_bytes() };
  });
}
