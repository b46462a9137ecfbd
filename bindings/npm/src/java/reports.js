// The reports that the second module gives as JSON.

/** @import { LightReport } from "../types/index.js" */

/** @type {(json: Uint8Array) => any} */
export const parseReport = (json) => JSON.parse(new TextDecoder().decode(json));

/** @type {(json: Uint8Array) => LightReport} */
export function lightReportOf(json) {
  const report = parseReport(json);
  return {
    chunks: report.chunks,
    litChunks: report.lit_chunks,
    comparableChunks: report.comparable_chunks,
    comparableCells: report.comparable_cells,
    sky: report.sky,
    block: report.block,
    mismatches: report.mismatches.map((/** @type {any} */ { cell, is_sky, stored, ours }) => ({
      cell,
      kind: is_sky ? "sky" : "block",
      stored,
      ours,
    })),
    writtenChunks: report.written_chunks,
    left: report.left,
    unknownBlocks: report.unknown_blocks,
    skipped: report.skipped.map((/** @type {any} */ { chunk, file, cause }) => ({
      chunk: chunk && { x: chunk[0], z: chunk[1] },
      file,
      cause,
    })),
  };
}
