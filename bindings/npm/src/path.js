import { Body, idOfBody } from "./body.js";
import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import { Resource, tie } from "./owners.js";

/** @import { Input, PathOptions, PathStatus, Vec3 } from "./types/index.js" */
/** @import { World } from "./world.js" */

/**
 * The world that each path was found in.
 * @type {WeakMap<Path, World>}
 */
const worlds = new WeakMap();

/** @param {Path} path */
const worldOf = (path) => /** @type {World} */ (worlds.get(path));

/** @type {(world: World, goal: Vec3 | Body) => { cell: Vec3, body?: number }} */
function goalOf(world, goal) {
  if (!(goal instanceof Body)) return { cell: goal };
  return { cell: { x: 0, y: 0, z: 0 }, body: idOfBody(world, goal) };
}

/** @type {(world: World, options: PathOptions | undefined) => any} */
function withWeightsListed(world, options) {
  if (options?.weights === undefined) return options;
  const named = Object.entries(check.object("weights", options.weights));
  const weights = named.map(([name, weight]) => ({ block: world.blocks.id(name), weight }));
  return { ...options, weights };
}

/** @type {(world: World, body: Body, goal: Vec3 | Body, options?: PathOptions) => Path | null} */
export function findPath(world, body, goal, options) {
  const listed = withWeightsListed(world, options);
  const owner = calls.worldFindPath(world, idOfBody(world, body), goalOf(world, goal), listed);
  if (!owner) return null;
  const path = tie(new Path(), owner);
  worlds.set(path, world);
  return path;
}

/** The way of one body to a goal, from `World.findPath`. */
export class Path extends Resource {
  /**
   * What has become of it.
   * @returns {PathStatus}
   */
  get status() {
    return calls.pathGetState(this).status;
  }

  /**
   * Whether the body has arrived, or will get no farther. `status` says which.
   * @returns {boolean}
   */
  get done() {
    return calls.pathGetState(this).done;
  }

  /**
   * The points that the body's feet have yet to pass. There are none while it searches.
   * @returns {Vec3[]}
   */
  get points() {
    return calls.pathPoints(this);
  }

  /**
   * The input for the body's next tick. Step the body with it, once, before asking again. It opens
   * the doors that are in the way, and searches again if the way is cut or the body has been pushed
   * off it.
   * @returns {Input}
   */
  nextInput() {
    return calls.pathNextInput(this, worldOf(this));
  }

  /**
   * Goes on with a search for one more budget, and gives the status. A path that is done starts anew.
   * @returns {PathStatus}
   */
  search() {
    calls.pathSearch(this, worldOf(this));
    return this.status;
  }

  /**
   * Gives it another goal: a cell to stand in, or a body to be near.
   * @param {Vec3 | Body} goal
   */
  setGoal(goal) {
    calls.pathSetGoal(this, worldOf(this), goalOf(worldOf(this), goal));
  }
}
