// A scene's blocks as one flat array, for the peers that read a world.

/** @typedef {{ name: string, shapes: number[][], level: number, hasWater: boolean }} State */

const least = { x: 0, y: 0, z: 0 };
const size = { x: 0, y: 0, z: 0 };
/** The number of each cell's state, with x changing fastest, then z, then y. */
let cells = new Uint16Array();

/**
 * Takes the scene's box, or one of its sections.
 * @param {{ min: number[], size: number[] } | { origin: number[], cells: number[] }} part
 */
export function load(part) {
  if ("size" in part) {
    [least.x, least.y, least.z] = part.min;
    [size.x, size.y, size.z] = part.size;
    cells = new Uint16Array(size.x * size.y * size.z);
    return;
  }
  for (let row = 0; row < 256; row++) {
    const x = part.origin[0] - least.x;
    const y = part.origin[1] - least.y + Math.floor(row / 16);
    const z = part.origin[2] - least.z + (row % 16);
    cells.set(part.cells.slice(row * 16, row * 16 + 16), x + size.x * (z + size.z * y));
  }
}

/**
 * The number of the state in a cell. That of air is 0, which is also all around the scene.
 * @type {(x: number, y: number, z: number) => number}
 */
export function stateAt(worldX, worldY, worldZ) {
  const x = worldX - least.x;
  const y = worldY - least.y;
  const z = worldZ - least.z;
  const isInside = x >= 0 && x < size.x && y >= 0 && y < size.y && z >= 0 && z < size.z;
  return isInside ? cells[x + size.x * (z + size.z * y)] : 0;
}
