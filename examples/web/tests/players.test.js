// What a player sees and hears of itself and of others: cameras, skins, the inventory and sound.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { png } from "../../../bindings/tests/png.js";
import { play } from "./playing.js";
import { launch, playing, skip, startServer, until, warnedOf } from "./support.js";

const MAGENTA = [255, 0, 255, 255];

let browser;
before(async () => {
  if (!skip) browser = await launch();
});
after(() => browser?.close());

async function join(t, server, query) {
  const page = await play(browser, server.url, query);
  t.after(() => page.context().close());
  return page;
}

/** Waits until the share of the canvas that is magenta is above or below a limit. */
const showsMagenta = (page, isShown) =>
  page.waitForFunction((wanted) => {
    const context = new OffscreenCanvas(120, 75).getContext("2d");
    context.drawImage(document.querySelector("canvas"), 0, 0, 120, 75);
    const { data } = context.getImageData(0, 0, 120, 75);
    const isMagenta = (at) => Math.min(data[at], data[at + 2]) > 2 * data[at + 1] + 40;
    const count = data.filter((_, at) => at % 4 === 0 && isMagenta(at)).length;
    return data[3] > 0 && count > 20 === wanted;
  }, isShown);

const counts = (page, ...slots) =>
  page.evaluate((all) => all.map((slot) => game.client.item(slot).count), slots);
const slot = (page, index) => page.locator(`#inventory [data-slot="${index}"]`);

test("F5 shows a skin from a file, which another player sees too", { skip }, async (t) => {
  const server = await startServer();
  t.after(() => server.close());
  const ada = await join(t, server, { name: "Ada" });
  const file = (buffer) => ({ name: "me.PNG", mimeType: "image/png", buffer });
  await ada.setInputFiles("#skin-input", file(png(100, 100, () => MAGENTA)));
  await warnedOf(ada, "100×100");
  await ada.setInputFiles("#skin-input", file(png(64, 32, () => MAGENTA)));
  await until(ada, { camera: "first" });
  await showsMagenta(ada, false);
  for (const camera of ["behind", "front"]) {
    await ada.keyboard.press("F5");
    await until(ada, { camera });
    await showsMagenta(ada, true);
  }
  await ada.keyboard.press("F5");
  await until(ada, { camera: "first" });

  // The browser remembers it, and gives it to the server again.
  await ada.goto(`${server.url}?draw=off&distance=2&name=Ada`);
  await playing(ada);
  const bo = await join(t, server, { name: "Bo" });
  await bo.waitForFunction(() => {
    const other = game.client.others().find(({ name }) => name === "Ada");
    if (!other) return false;
    const { x, z } = game.client.body.position;
    const yaw = (Math.atan2(x - other.position.x, other.position.z - z) * 180) / Math.PI;
    return Object.assign(game.ui.controls.look, { yaw, pitch: 10 });
  });
  await showsMagenta(bo, true);
  await ada.$eval("#default-skin", (button) => button.click());
  await showsMagenta(bo, false);
  assert.deepEqual([...ada.errors, ...bo.errors], []);
});

test("the panel splits, swaps and drops, and the server keeps the result", { skip }, async (t) => {
  const server = await startServer();
  t.after(() => server.close());
  const page = await join(t, server, { draw: "off" });
  await page.setViewportSize({ width: 360, height: 640 });
  await page.waitForSelector('#hotbar [data-count="64"]');
  await page.keyboard.press("e");
  const box = await page.locator("#inventory").boundingBox();
  assert.ok(box.x >= 0 && box.x + box.width <= 360);

  await slot(page, 0).click({ button: "right" });
  await slot(page, 12).click();
  await slot(page, 12).click();
  await page.click("#inventory-one");
  await slot(page, 13).click();
  await slot(page, 12).dragTo(slot(page, 1));
  await slot(page, 2).click({ modifiers: ["Shift"] });
  await slot(page, 3).click();
  await page.click("#inventory-half");
  await page.click("#inventory-drop");
  assert.deepEqual(await counts(page, 0, 1, 2, 3, 10, 12, 13), [32, 31, 0, 32, 64, 64, 1]);
  assert.equal(await slot(page, 1).getAttribute("aria-label"), "31 oak planks");

  await page.keyboard.press("e");
  await page.waitForSelector("#inventory:not([open])", { state: "attached" });
  await page.keyboard.press("q");
  await page.keyboard.press("f");
  const dropped = () => game.client.others().filter(({ kind }) => kind === "item").length === 2;
  await page.waitForFunction(dropped);
  // The swap may be a frame behind the drop, and a reload would cut it off on its way to the server.
  await page.waitForFunction(() => game.client.item(9).count >= 31);
  const swapped = await page.evaluate(() => game.client.stats().tick);
  await page.waitForFunction((tick) => game.client.stats().tick > tick + 20, swapped);
  await page.reload();
  await playing(page);
  await page.waitForFunction(() => game.client.item(9).count >= 31);
  assert.deepEqual(await counts(page, 10, 12), [64, 64]);
  assert.deepEqual(page.errors, []);
});

test("where players gather, a block must be dug before it is placed", { skip }, async (t) => {
  const server = await startServer("--gather");
  t.after(() => server.close());
  const page = await join(t, server, { draw: "off" });
  assert.deepEqual(await counts(page, 0, 1), [0, 0]);
  await page.keyboard.press("b");
  await page.keyboard.type("diamond block\n");
  await warnedOf(page, "you gather blocks");

  await page.evaluate(() => {
    game.ui.controls.look.pitch = 50;
    game.client.press("attack");
  });
  await page.waitForSelector('#hotbar button:not([data-count="0"])');
  assert.deepEqual(page.errors, []);
});

test("a step on the left is louder on the left, as the camera turns", { skip }, async (t) => {
  const server = await startServer();
  t.after(() => server.close());
  const page = await join(t, server, { draw: "off" });
  const levels = (yaw, distance, volume = 1) =>
    page.evaluate(
      async (heard) => {
        const { Sounds } = await import("/src/sounds.js");
        const context = new OfflineAudioContext(2, 22_050, 44_100);
        const sounds = new Sounds(context, new Map());
        // So far out that 32 bits could not tell the two places apart.
        const position = { x: 29_000_000, y: 70, z: 0 };
        sounds.follow({ position, yaw: heard.yaw, pitch: 0 }, heard.volume);
        const { world } = game.client;
        const east = { ...position, x: position.x + heard.distance };
        await sounds.play(world.blocks.sound("gravel", "step", east), world.blocks);
        const played = await context.startRendering();
        return [0, 1].map((ear) => Math.hypot(...played.getChannelData(ear)));
      },
      { yaw, distance, volume },
    );
  // One who looks south has the east on the left.
  const [left, right] = await levels(0, 1);
  assert.ok(left > 1 && left > 10 * right, `${left} ${right}`);
  const [leftTurned, rightTurned] = await levels(180, 1);
  assert.ok(rightTurned > 10 * leftTurned);
  assert.ok((await levels(0, 16))[0] < left / 2);
  assert.deepEqual(await levels(0, 1, 0), [0, 0]);

  // The game's own walking reaches its own context.
  const fetched = page.waitForRequest(/sounds\/\w+_step\.wav/);
  await page.keyboard.down("w");
  await fetched;
  assert.deepEqual(page.errors, []);
});
