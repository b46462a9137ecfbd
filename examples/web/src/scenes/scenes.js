// Small worlds that show one thing about light or figures each.

/** @import { ActorInput, Vec3, World } from "voxrt" */

/**
 * @typedef {object} Scene
 * @property {string} caption
 * @property {Vec3} from Where the camera is.
 * @property {Vec3} to What it looks at.
 * @property {number} day From 0, night, to 1.
 * @property {(world: World) => ActorInput[]} build Builds it, and gives its actors.
 */

/** @type {(x: number, y: number, z: number) => Vec3} */
const at = (x, y, z) => ({ x, y, z });

const PLAYER = { scale: 0.9, yaw: 0 };
const GROUND = "white_concrete";

/** @type {Record<string, Scene>} */
export const SCENES = {
  corner: {
    caption: "An open corner: the ground darkens where it meets the walls.",
    from: at(5, 4, 5),
    to: at(1, 0, 1),
    day: 1,
    build(world) {
      world.fill(at(-16, -1, -16), at(15, -1, 15), GROUND);
      world.fill(at(-1, 0, -1), at(-1, 1, 5), GROUND);
      world.fill(at(-1, 0, -1), at(5, 1, -1), GROUND);
      return [];
    },
  },
  room: {
    caption: "A closed room at noon: all of its light is the lamp's.",
    from: at(0.5, 3.5, 11.5),
    to: at(0.5, 0, 4),
    day: 1,
    build(world) {
      world.fill(at(-5, -1, -2), at(5, 5, 13), GROUND);
      world.fill(at(-4, 0, -1), at(4, 4, 12), "air");
      world.setBlock(at(0, 0, 0), "glowstone");
      return [];
    },
  },
  border: {
    caption: "Actors on and beside a section's border at night, each lit by the lamp before it.",
    from: at(16, 1.6, 5.5),
    to: at(16, 1, 0),
    day: 0,
    build(world) {
      world.fill(at(0, -1, -16), at(31, -1, 15), GROUND);
      world.fill(at(12, -1, 2), at(19, -1, 2), "glowstone");
      return [14.5, 16, 17.5].map((x, index) => ({
        ...PLAYER,
        id: index + 1,
        position: at(x, 0, 0),
      }));
    },
  },
  figures: {
    caption: "A player's poses, the built-in creatures, a dropped block and cracks.",
    from: at(-1.5, 2.6, 5.6),
    to: at(0, 0.6, 0),
    day: 1,
    build(world) {
      world.fill(at(-16, -1, -16), at(15, -1, 15), "grass_block");
      world.setBlock(at(-3, 0, 2), "oak_planks");
      const [held, torch] = ["bricks", "torch"].map((name) => world.blocks.id(name));
      const crack = { position: at(-3, 0, 2), progress: 0.75 };
      /** @type {Omit<ActorInput, "id">[]} */
      const actors = [
        { ...PLAYER, position: at(-1, 0, 2), yaw: 10, held, offHeld: torch, crack },
        { ...PLAYER, position: at(0.6, 0, 2), yaw: -50, pose: "crouching" },
        { ...PLAYER, position: at(-4, 0, -0.5), yaw: 160 },
        { ...PLAYER, position: at(2.2, 0, 1), yaw: 20, pose: "swimming" },
        { ...PLAYER, position: at(3, 2.5, -1), yaw: 60, pitch: 20, pose: "gliding" },
        { kind: "sheep", position: at(-2.2, 0, -1.5), yaw: -40 },
        { kind: "snowman", position: at(0.5, 0, -2) },
        { kind: "dog", position: at(4.5, 0, -0.5), yaw: 60 },
        { kind: "arrow", position: at(-2, 2.4, 1), yaw: 80, pitch: 20 },
        { kind: "item", position: at(-0.3, 0, 3.2), held },
      ];
      return actors.map((actor, index) => ({ ...actor, id: index + 1 }));
    },
  },
};
