// One block with nothing around it, as it is when it is held, falls or is shown in an icon.

import { Mesher } from "voxrt";

/** @import { Blocks, MeshForm } from "voxrt" */

/** A mesher takes the cells of a section with one more on each side. */
const SIDE = 18;
const FIRST_CELL = 1 + SIDE + SIDE ** 2;

/**
 * Its mesh, in the cell at the origin and in daylight.
 * @template {MeshForm} Form
 * @param {Blocks} blocks
 * @param {number} block
 * @param {Form} form
 */
export function meshAlone(blocks, block, form) {
  const ids = new Uint32Array(SIDE ** 3);
  ids[FIRST_CELL] = block;
  const mesher = new Mesher(blocks);
  try {
    return mesher.mesh(ids, form);
  } finally {
    mesher.free();
  }
}
