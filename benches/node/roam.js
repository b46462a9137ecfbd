// The peer's side of `move-real`: prismarine-physics on a flat array of the scene's blocks.
import { createRequire } from "node:module";
import { serve, time } from "./answer.js";
import { load, stateAt } from "./cells.js";

const require = createRequire(import.meta.url);
const { Physics, PlayerState } = require("prismarine-physics");
const { Vec3 } = require("vec3");
const version = "1.21.4";
const data = require("minecraft-data")(version);

/** @import { State } from "./cells.js" */
/** @typedef {{ x: number, y: number, z: number }} Point */
/** @typedef {{ jump: boolean, yaw: number }} Input */

/** @type {ReturnType<typeof stateFor>[]} */
let states = [];
/** @type {number[][]} */
let starts = [];
/** @type {Input[]} For each tick, the input of each body. */
let inputs = [];

const noProperties = () => ({});

const world = {
  /** @param {Point} point */
  getBlock(point) {
    const position = new Vec3(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z));
    const state = states[stateAt(position.x, position.y, position.z)];
    const { type, shapes, metadata, isWaterlogged, boundingBox } = state;
    const getProperties = noProperties;
    return { type, shapes, metadata, isWaterlogged, boundingBox, position, getProperties };
  },
};
const physics = Physics(data, world);

/** @param {State} state */
function stateFor({ name, shapes, level, hasWater }) {
  return {
    type: (data.blocksByName[name] ?? data.blocksByName.stone).id,
    shapes,
    metadata: level,
    isWaterlogged: hasWater && name !== "water",
    boundingBox: shapes.length > 0 ? "block" : "empty",
  };
}

/** @param {number[]} start */
function playerAt(start) {
  const position = new Vec3(...start);
  const velocity = new Vec3(0, 0, 0);
  const entity = { position, velocity, onGround: false, yaw: 0, pitch: 0, effects: {} };
  const keys = ["forward", "back", "left", "right", "jump", "sprint", "sneak"];
  const control = Object.fromEntries(keys.map((key) => [key, ["forward", "sprint"].includes(key)]));
  const inventory = { slots: [] };
  const bot = { version, entity, jumpTicks: 0, fireworkRocketDuration: 0, inventory };
  return new PlayerState(bot, control);
}

/** Plays all the inputs, and gives the time and the length of all paths as seen from above. */
function play() {
  const players = starts.map(playerAt);
  let distance = 0;
  const took = time(() => {
    for (let step = 0; step < inputs.length; step++) {
      const player = players[step % players.length];
      const { x, z } = player.pos;
      player.control.jump = inputs[step].jump;
      player.yaw = inputs[step].yaw;
      physics.simulatePlayer(player, world);
      distance += Math.sqrt((player.pos.x - x) ** 2 + (player.pos.z - z) ** 2);
    }
  });
  return [took, distance];
}

/**
 * Its yaw is in radians, turns the other way, and looks along +Z at half a turn.
 * @param {Input} input
 */
function inputFor({ jump, yaw }) {
  return { jump, yaw: Math.PI - (yaw * Math.PI) / 180 };
}

await serve((question) => {
  if (question.size || question.cells) {
    load(question);
  } else if (question.states) {
    states = question.states.map(stateFor);
  } else if (question.starts) {
    starts = question.starts;
    inputs = question.inputs.map(inputFor);
  } else {
    return play();
  }
  return [];
});
