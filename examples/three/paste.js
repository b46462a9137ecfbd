// Pastes a schematic or a .vox file in front of the player.

import { cellAt, lookDirection, World } from "voxrt";
import { player, world } from "./main.js";

/** @import { Vec3 } from "voxrt" */

/** The fewest cells that stay free between the player and a model. */
const GAP = 2;
/** A larger model stands further back, so that it can be seen, but not beyond the fog. */
const GREATEST_GAP = 24;
/** At most so many sections around a model's middle are loaded for it. */
const GREATEST_RADIUS = 32;

/** @param {File} file */
async function sizeOf(file) {
  const trial = new World({ light: false, meshing: false });
  try {
    const { x = 0, y = 0, z = 0 } = (await trial.import(file)).bounds?.max ?? {};
    return { x: x + 1, y: y + 1, z: z + 1 };
  } finally {
    trial.free();
  }
}

/**
 * The least corner of a model that stands squarely before someone.
 * @type {(size: Vec3, feet: Vec3, yaw: number) => Vec3}
 */
function cornerInFront(size, feet, yaw) {
  const ahead = lookDirection({ yaw, pitch: 0 });
  const along = Math.abs(ahead.x) > Math.abs(ahead.z) ? "x" : "z";
  const across = along === "x" ? "z" : "x";
  const gap = Math.min(Math.max(GAP, size.y), GREATEST_GAP);
  const corner = { ...cellAt(feet) };
  corner[along] += ahead[along] > 0 ? gap + 1 : -gap - size[along];
  corner[across] -= Math.floor(size[across] / 2);
  return corner;
}

/**
 * Only what is loaded can be edited. A model may reach past what the player sees, and the player may
 * walk off meanwhile, so it gets a viewer of its own.
 * @type {(corner: Vec3, size: Vec3) => import("voxrt").Viewer}
 */
function viewerAround(corner, size) {
  const sectionsFor = (/** @type {number} */ blocks) => Math.ceil(blocks / 2 / 16) + 2;
  const radius = sectionsFor(Math.hypot(size.x, size.z));
  const verticalRadius = sectionsFor(size.y);
  if (Math.max(radius, verticalRadius) > GREATEST_RADIUS) {
    throw new Error(`it is ${size.x} by ${size.y} by ${size.z} blocks, which is too large`);
  }
  const middle = { x: corner.x + size.x / 2, y: corner.y + size.y / 2, z: corner.z + size.z / 2 };
  return world.addViewer(middle, { radius, verticalRadius });
}

/** @param {File} file */
export async function pasteModel(file) {
  const { position, yaw } = player;
  const size = await sizeOf(file);
  const corner = cornerInFront(size, position, yaw);
  const viewer = viewerAround(corner, size);
  try {
    await world.settle();
    await world.import(file, { at: corner });
  } finally {
    viewer.remove();
  }
  const { min, max } = player.bounds;
  const hasWalkedIn = world.overlaps(min, max).some(({ kind }) => kind === "block");
  if (hasWalkedIn) player.set({ position });
  // The next visit starts in front of it, and so never inside it.
  world.spawn = position;
  await world.flush();
  return `Opened ${file.name}.`;
}
