// The peer's side of `move-real`: prismarine-physics on a flat array of the scene's blocks.
import { createRequire } from "node:module";
import { serve, time } from "./answer.js";

const require = createRequire(import.meta.url);
const { Physics, PlayerState } = require("prismarine-physics");
const { Vec3 } = require("vec3");
const version = "1.21.4";
const data = require("minecraft-data")(version);

/** @typedef {{ x: number, y: number, z: number }} Point */
/** @typedef {{ name: string, shapes: number[][], level: number, hasWater: boolean }} State */
/** @typedef {{ jump: boolean, yaw: number }} Input */

const least = { x: 0, y: 0, z: 0 };
const size = { x: 0, y: 0, z: 0 };
/** The index in `states` of each cell, with x changing fastest, then z, then y. */
let cells = new Uint16Array();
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
    const x = position.x - least.x;
    const y = position.y - least.y;
    const z = position.z - least.z;
    const isInside = x >= 0 && x < size.x && y >= 0 && y < size.y && z >= 0 && z < size.z;
    const state = states[isInside ? cells[x + size.x * (z + size.z * y)] : 0];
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

/**
 * @param {number[]} origin
 * @param {number[]} section
 */
function loadSection(origin, section) {
  for (let row = 0; row < 256; row++) {
    const x = origin[0] - least.x;
    const y = origin[1] - least.y + Math.floor(row / 16);
    const z = origin[2] - least.z + (row % 16);
    cells.set(section.slice(row * 16, row * 16 + 16), x + size.x * (z + size.z * y));
  }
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
  if (question.size) {
    [least.x, least.y, least.z] = question.min;
    [size.x, size.y, size.z] = question.size;
    cells = new Uint16Array(size.x * size.y * size.z);
  } else if (question.cells) {
    loadSection(question.origin, question.cells);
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
