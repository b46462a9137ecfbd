// Pastes a schematic or a .vox file in front of a player.

/** @import { Body, Vec3, World } from "voxrt" */
/** @typedef {typeof import("voxrt")} Voxrt */

/** The cells that stay free between the player and the model. */
const GAP = 2;
/** At most so many sections around a model's middle are loaded for it. */
const MOST_RADIUS = 32;

/**
 * Says what it has done, in words.
 * @type {(voxrt: Voxrt, file: File, player: { world: World, body: Body }) => Promise<string>}
 */
export async function paste(voxrt, file, { world, body }) {
  const size = await sizeOf(voxrt, file);
  const ahead = voxrt.lookDirection({ yaw: body.yaw, pitch: 0 });
  const along = Math.abs(ahead.x) > Math.abs(ahead.z) ? "x" : "z";
  const across = along === "x" ? "z" : "x";
  const at = { ...voxrt.cellAt(body.position) };
  at[along] += ahead[along] > 0 ? GAP + 1 : -GAP - size[along];
  at[across] -= Math.floor(size[across] / 2);

  // It may reach past what the player sees, and only what is loaded can be edited.
  const radius = Math.ceil(Math.hypot(size.x, size.z) / 32) + 2;
  if (radius > MOST_RADIUS)
    throw new Error(`it is ${size.x} by ${size.z} blocks, which is too wide`);
  const viewer = world.addViewer(
    { x: at.x + size.x / 2, y: at.y, z: at.z + size.z / 2 },
    { radius },
  );
  try {
    await world.settle();
    const { length } = (await world.import(file, { at })).unknownBlocks;
    return `Pasted ${file.name}.${length ? ` Kinds of block that are unknown: ${length}.` : ""}`;
  } finally {
    viewer.remove();
  }
}

/** @type {(voxrt: Voxrt, file: File) => Promise<Vec3>} */
async function sizeOf({ World }, file) {
  const trial = new World({ light: false, meshing: false });
  try {
    const { x = 0, y = 0, z = 0 } = (await trial.import(file)).bounds?.max ?? {};
    return { x: x + 1, y: y + 1, z: z + 1 };
  } finally {
    trial.free();
  }
}
