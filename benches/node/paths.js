// The peer's side of `path`: mineflayer-pathfinder's search, on a flat array of the scene's blocks.
import { createRequire } from "node:module";
import { serve, time } from "./answer.js";
import { load, stateAt } from "./cells.js";

const require = createRequire(import.meta.url);
const { Movements, goals } = require("mineflayer-pathfinder");
const AStar = require("mineflayer-pathfinder/lib/astar.js");
const Move = require("mineflayer-pathfinder/lib/move.js");
const registry = require("prismarine-registry")("1.21.4");

/** @import { State } from "./cells.js" */

/** Its own default, in milliseconds. */
const THINK_TIMEOUT = 5000;

/** @type {ReturnType<typeof stateFor>[]} */
let states = [];

const bot = {
  registry,
  game: { minY: -64 },
  /**
   * The peer writes its findings on each block that it gets, so they are all there from the start.
   * @param {{ x: number, y: number, z: number }} position
   */
  blockAt(position) {
    const { type, shapes, boundingBox } = states[stateAt(position.x, position.y, position.z)];
    return {
      type,
      shapes,
      boundingBox,
      position,
      climbable: false,
      safe: false,
      physical: false,
      replaceable: false,
      liquid: false,
      // A whole number here would have V8 rebuild each block that gets a fraction.
      height: 0.5,
      canFall: false,
      openable: false,
    };
  },
};

const movements = new Movements(bot);
movements.canDig = false;
movements.allow1by1towers = false;
movements.allowEntityDetection = false;

/** @param {State} state */
function stateFor({ name, shapes }) {
  const known = registry.blocksByName[name];
  const boundingBox = known?.boundingBox ?? (shapes.length > 0 ? "block" : "empty");
  const standIn = shapes.length > 0 ? registry.blocksByName.stone : registry.blocksByName.air;
  return { type: (known ?? standIn).id, shapes, boundingBox };
}

/**
 * Gives the time, whether it has found a way, and the places of that.
 * @param {{ from: number[], to: number[] }} trip
 */
function search({ from, to }) {
  let result = { status: "", path: [] };
  const took = time(() => {
    // It has no blocks to place.
    const start = new Move(...from, 0, 0);
    const goal = new goals.GoalBlock(...to);
    result = new AStar(start, movements, goal, THINK_TIMEOUT, Infinity).compute();
  });
  return [took, Number(result.status === "success"), result.path.length];
}

await serve((question) => {
  if (question.from) return search(question);
  if (question.states) states = question.states.map(stateFor);
  else load(question);
  return [];
});
