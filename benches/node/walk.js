// The peer's side of `move-walk`: prismarine-physics on a stub world of light block objects.
import { createRequire } from "node:module";
import { serve, time } from "./answer.js";

const require = createRequire(import.meta.url);
const { Physics, PlayerState } = require("prismarine-physics");
const { Vec3 } = require("vec3");
const version = "1.21.4";
const data = require("minecraft-data")(version);

const stone = { type: data.blocksByName.stone.id, shapes: [[0, 0, 0, 1, 1, 1]] };
const air = { type: data.blocksByName.air.id, shapes: [] };
const world = {
  /** @param {{ y: number }} position */
  getBlock(position) {
    const { type, shapes } = position.y < 64 ? stone : air;
    return { type, shapes, position };
  },
};
const physics = Physics(data, world);
const [position, velocity] = [new Vec3(0.5, 64, 0.5), new Vec3(0, 0, 0)];
// Its yaw is in radians, and looks along +Z at half a turn.
const entity = { position, velocity, onGround: true, yaw: Math.PI, pitch: 0, effects: {} };
const keys = ["forward", "back", "left", "right", "jump", "sprint", "sneak"];
const control = Object.fromEntries(keys.map((key) => [key, key === "forward"]));
const bot = { version, entity, jumpTicks: 0, fireworkRocketDuration: 0, inventory: { slots: [] } };
const player = new PlayerState(bot, control);

await serve((ticks) => {
  player.pos.set(0.5, 64, 0.5);
  player.vel.set(0, -0.0784, 0);
  const took = time(() => {
    for (let tick = 0; tick < ticks; tick++) physics.simulatePlayer(player, world);
  });
  return [took, player.pos.z - 0.5];
});
