// The example for three.js, as Vite serves it.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import test from "node:test";
import { zipSync } from "three/addons/libs/fflate.module.js";
import { createServer } from "vite";
import { folderOf, smallWorld, within } from "../../../bindings/tests/java-worlds.js";
import { colours, drop as dropFromDisk, launch, newPage, skip } from "./support.js";

/** A `.vox` scene of one block. */
const VOX =
  "VOX \x96\0\0\0MAIN\0\0\0\0\x2c\0\0\0SIZE\x0c\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0XYZI\x08\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\x05";

const ROOT = join(import.meta.dirname, "../../..");

/** The example's resource pack, as a zip. */
function zippedPack() {
  const folder = join(ROOT, "examples/resource-pack/pack");
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const files = paths.map((path) => [relative(folder, path), readFileSync(path)]);
  return Buffer.from(zipSync(Object.fromEntries(files)));
}

/** The lines of the tutorial's last step. */
function texturesStep() {
  const manual = readFileSync(join(ROOT, "docs/web.md"), "utf8");
  return manual.match(/### 3\. Textures.*?```js\n(.*?)```/s)[1];
}

/** A `.vox` scene of a wall that is 256 blocks wide, 3 high and 1 thick. */
function wideVox() {
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const chunk = (name, body, children = Buffer.alloc(0)) =>
    Buffer.concat([Buffer.from(name), words(body.length, children.length), body, children]);
  const voxels = Array.from({ length: 256 * 3 }, (_, at) => [at % 256, 0, at >> 8, 5]);
  const model = Buffer.concat([
    chunk("SIZE", words(256, 1, 3)),
    chunk("XYZI", Buffer.concat([words(voxels.length), Buffer.from(voxels.flat())])),
  ]);
  return Buffer.concat([Buffer.from("VOX "), words(150), chunk("MAIN", words(), model)]);
}

async function openExample(t) {
  const root = join(ROOT, "examples/three");
  const server = await createServer({
    root,
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0 },
  });
  const browser = await launch();
  t.after(() => Promise.all([browser.close(), server.close()]));
  const page = await newPage(browser, { width: 320, height: 200 });
  await page.goto((await server.listen()).resolvedUrls.local[0]);
  page.on("dialog", (question) => question.accept());
  return page;
}

/** The example's exports, once its player stands on the ground. */
async function standing(page) {
  const game = await page.evaluateHandle(() => import("/main.js"));
  await page.waitForFunction(({ player }) => player.onGround && !player.flying, game);
  return game;
}

test("the example for three.js draws terrain, walks, builds, opens dropped files and saves", {
  skip,
}, async (t) => {
  const page = await openExample(t);
  const game = await page.evaluateHandle(() => import("/main.js"));
  await page.waitForFunction(({ world }) => world.progress().published > 900, game);
  // Sections of air count as published, so the first terrain may still be on its way.
  await page.waitForFunction(({ world }) => {
    const { wanted, published } = world.progress();
    return published === wanted;
  }, game);
  assert.ok((await colours(page)) > 30);

  const start = await game.evaluate(({ player }) => player.position.z);
  await page.keyboard.down("w");
  await page.waitForFunction(([{ player }, z]) => player.position.z > z + 0.5, [game, start]);
  await page.keyboard.up("w");

  await page.mouse.click(160, 150);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.dispatchEvent("canvas", "pointermove", { movementY: 2000 });
  await page.waitForFunction(({ player }) => player.pitch === 90 && player.onGround, game);
  await page.dispatchEvent("canvas", "mousedown", { button: 2 });
  await page.waitForFunction(({ world, player }) => world.sampleLight(player.eye)?.block > 9, game);

  const lamp = await game.evaluate(({ player }) => ({ ...player.eye }));

  const drop = (name, text) =>
    page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([Uint8Array.from(text, (byte) => byte.charCodeAt(0))], name),
        );
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [name, text],
    );
  await drop("one.vox", VOX);
  await page.waitForSelector("p:has-text('Opened one.vox')");
  assert.match(await game.evaluate(({ world }) => world.blocks.name(world.blocks.size - 1)), /^#/);
  await drop("<b>cut</b>.vox", VOX.slice(0, 30));
  await page.waitForSelector("p:has-text('<b>cut</b>.vox: ')");
  await drop("empty.zip", "");
  await page.waitForSelector("p:has-text('empty.zip: ')");
  await drop("ours.zip", zippedPack().toString("latin1"));
  await page.waitForSelector("p:has-text('Loaded ours.zip')");
  assert.deepEqual(await game.evaluate(({ world }) => world.resources.report.packs), ["ours.zip"]);

  await page.route("**/pack.zip", (route) => route.fulfill({ body: zippedPack() }));
  await page.route("**/main.js", async (route) => {
    const response = await route.fetch({ headers: {} });
    await route.fulfill({ response, body: `${await response.text()}\n${texturesStep()}` });
  });
  await page.reload();
  const again = await page.evaluateHandle(() => import("/main.js"));
  await page.waitForFunction(([{ world }, at]) => world.sampleLight(at)?.block > 9, [again, lamp]);
  assert.ok(await again.evaluate(({ world }) => world.resources.report.textures > 30));
  assert.ok((await colours(page)) > 10);

  const files = within("Isle", smallWorld());
  const folder = folderOf(t, { ...files, "isle.zip": zipSync(files) });
  for (const name of ["Isle", "isle.zip"]) {
    await dropFromDisk(page, join(folder, name));
    await page.waitForSelector(`p:has-text('Opened ${name}.')`);
  }
  const ground = ({ world }) => world.blocks.name(world.getBlock({ x: 24, y: 15, z: 24 }));
  assert.equal(await again.evaluate(ground), "stone");
  assert.equal(await again.evaluate(({ player }) => player.position.x), 24.5);
  assert.deepEqual(page.errors, []);
});

test("a model that is wider than the view stands in front of the player, and stays", {
  skip,
}, async (t) => {
  const page = await openExample(t);
  let game = await standing(page);
  await page.dispatchEvent("canvas", "pointermove", { buttons: 1, movementX: 1500 });
  await page.waitForFunction(({ player }) => player.yaw === 180, game);
  const start = await game.evaluate(({ player }) => player.position);
  await dropFromDisk(page, join(folderOf(t, { "wall.vox": wideVox() }), "wall.vox"));
  // The player does not wait for it.
  await game.evaluate(({ player }) => player.set({ position: { x: 900, y: 200, z: 0 } }));
  await page.waitForSelector("p:has-text('Opened wall.vox')");

  await page.reload();
  game = await standing(page);
  assert.deepEqual(await game.evaluate(({ player }) => player.position), start);
  const wall = { x: Math.floor(start.x), y: start.y, z: Math.floor(start.z) - 4 };
  const blocks = await game.evaluate(async ({ world }, middle) => {
    const cells = [-128, 0, 127].map((along) => ({ ...middle, x: middle.x + along }));
    for (const cell of cells) world.addViewer(cell, { radius: 2 });
    await world.settle();
    return cells.map((cell) => world.blocks.name(world.getBlock(cell)));
  }, wall);
  for (const block of blocks) assert.match(block, /^#/);
  assert.deepEqual(page.errors, []);
});

const NETHER = join(ROOT, "../shared/parity/worlds/nether/region/r.0.0.mca");

test("in a dropped region of the Nether the player stands under the roof, also on the next visit", {
  skip: skip || (!existsSync(NETHER) && "the game's worlds are not in ../shared"),
}, async (t) => {
  const page = await openExample(t);
  await standing(page);
  await dropFromDisk(page, NETHER);
  await page.waitForSelector("p:has-text('Opened r.0.0.mca')");
  const footing = async () =>
    (await standing(page)).evaluate(({ world, player: { position, bounds } }) => {
      const under = world.raycast({ origin: position, direction: { x: 0, y: -1, z: 0 }, reach: 1 });
      return [
        world.blocks.name(under.block),
        position.y < 120,
        world.isFree(bounds.min, bounds.max),
      ];
    });
  assert.deepEqual(await footing(), ["netherrack", true, true]);
  await page.reload();
  assert.deepEqual(await footing(), ["netherrack", true, true]);
});

test("FirstPersonControls gives the events of each tick to its hook", { skip }, async (t) => {
  const page = await openExample(t);
  const game = await standing(page);
  await game.evaluate(({ controls }) => {
    globalThis.ticks = [];
    controls.onTick = (events) => ticks.push(events);
  });
  await page.keyboard.press("Space");
  await page.waitForFunction(() => ticks.some(({ landed }) => landed));
  const ticks = await page.evaluate(() => globalThis.ticks);
  const jump = ticks.findIndex(({ jumped }) => jumped);
  const landing = ticks.findIndex(({ landed }) => landed);
  // A jump takes 12 ticks, however they fall into frames.
  assert.equal(landing - jump + 1, 12);
  assert.ok(ticks[landing].landed > 1);
});
