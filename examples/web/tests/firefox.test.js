// The client in Firefox.

import assert from "node:assert/strict";
import test from "node:test";
import { firefoxTab } from "./firefox.js";
import { colours, serve, startServer } from "./support.js";

const skip = !process.env.VOXRT_FIREFOX && "Firefox is not installed";
const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

async function enter(tab, url) {
  await tab.goto(url);
  await tab.waitForFunction(() => {
    const card = document.querySelector("#card").textContent;
    if (card.includes("cannot start")) throw new Error(card);
    return globalThis.game?.isLoading === false && game.client.prediction === "predicted";
  });
}

const seeing = (tab, cell, name) =>
  tab.waitForFunction(
    ([at, wanted]) => game.client.world.blocks.name(game.client.world.getBlock(at)) === wanted,
    [cell, name],
  );

/** Puts planks on the ground ahead, and gives their cell once the server has answered. */
async function build(tab) {
  await tab.click(RIGHT_BUTTON);
  await tab.waitForFunction(() => document.body.matches(".locked, .dragging"));
  await tab.waitForFunction(() => {
    Object.assign(game.ui.controls.look, { yaw: 90, pitch: 40 });
    return game.body.pitch === 40 && game.client.target?.kind === "block";
  });
  await tab.evaluate(() => {
    game.meter.edit = undefined;
  });
  await tab.click(RIGHT_BUTTON);
  const cell = await tab.waitForFunction(() => game.meter.edit?.ackMs >= 0 && game.meter.edit.cell);
  const [x, y, z] = cell.split(",").map(Number);
  await seeing(tab, { x, y, z }, "oak_planks");
  return { x, y, z };
}

test("Firefox draws, builds and walks on a server, and keeps what it builds alone", {
  skip,
}, async (t) => {
  const [tab, server, site] = await Promise.all([
    firefoxTab(t),
    startServer("--world", "home=seed:7"),
    serve(process.env.VOXRT_SITE),
  ]);
  t.after(() => Promise.all([server.close(), site.close()]));

  await enter(tab, `${server.url}?distance=2&shadows=on`);
  assert.ok((await colours(tab)) > 40);
  const state = () => ({
    packs: game.client.world.resources.report.packs,
    hasWorkers: game.client.world.workers.count > 0,
    glError: game.gl.getError(),
    warnings: document.querySelector("#warnings").textContent,
  });
  const sound = { packs: ["trampoline"], hasWorkers: true, glError: 0, warnings: "" };
  assert.deepEqual(await tab.evaluate(state), sound);
  const cell = await build(tab);
  await tab.click(LEFT_BUTTON);
  await seeing(tab, cell, "air");
  const start = await tab.evaluate(() => game.body.position.x);
  await tab.key("keyDown", "w");
  await tab.waitForFunction((x) => game.body.position.x < x - 0.5, start);
  await tab.key("keyUp", "w");

  const alone = `${site.url}?distance=2&draw=off&seed=7`;
  await enter(tab, alone);
  const kept = await build(tab);
  await enter(tab, alone);
  await seeing(tab, kept, "oak_planks");
  assert.deepEqual(tab.errors, []);
});
