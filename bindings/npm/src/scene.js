import * as calls from "./generated/calls.js";
import { checkWorldIsAlive } from "./owners.js";

/** @import { Owner } from "./owners.js" */

/** @type {WeakMap<object, Owner>} */
const scenes = new WeakMap();

/**
 * The live view of a world through which its boxes, regions and colliders are reached.
 * @param {object} world
 */
export function sceneOf(world) {
  checkWorldIsAlive(world);
  const scene = scenes.get(world) ?? calls.worldScene(world).collectable();
  scenes.set(world, scene);
  return scene;
}

/** @param {object} world */
export function freeSceneOf(world) {
  scenes.get(world)?.free();
  scenes.delete(world);
}
