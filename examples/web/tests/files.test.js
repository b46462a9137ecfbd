// Worlds and models that are dropped on the client, or picked in its menu.

import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after, afterEach, before, describe } from "node:test";
import { zipSync } from "fflate";
import { folderOf, smallWorld, within } from "../../../bindings/tests/java-worlds.js";
import { drop, launch, open, playing, serve, skip, startServer, warnedOf } from "./support.js";

/** A `.vox` scene of one block. */
const VOX = Buffer.from(
  "VOX \x96\0\0\0MAIN\0\0\0\0\x2c\0\0\0SIZE\x0c\0\0\0\0\0\0\0\x01\0\0\0\x01\0\0\0\x01\0\0\0XYZI\x08\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\x05",
  "latin1",
);
/** In front of the spawn of the small world. */
const AHEAD = { x: 24, y: 16, z: 27 };

function filesOnDisk(t) {
  const isle = within("Isle", smallWorld());
  const broken = smallWorld();
  for (const path of ["region/r.0.0.mca", "region/r.1.0.mca"]) broken[path].fill(9, 8192);
  const folder = folderOf(t, {
    ...isle,
    ...within("Other", smallWorld(8)),
    ...within("Pocket", { "level.dat": "8", "db/CURRENT": "1" }),
    "Isle.zip": zipSync(isle),
    "Broken.zip": zipSync(broken),
    "one.vox": VOX,
    "cut.vox": VOX.subarray(0, 30),
  });
  return (name) => join(folder, name);
}

async function playingIn(page, name) {
  const isIn = (world) => game.connection.isJoined && game.connection.title === world;
  await page.waitForFunction(isIn, name);
  await playing(page);
}

const seeing = (page, cell, start) =>
  page.waitForFunction(
    ([cell, start]) =>
      game.client.world.blocks.name(game.client.world.getBlock(cell)).startsWith(start),
    [cell, start],
  );

describe("files that are given to the client", { skip }, () => {
  let browser;
  let site;
  before(async () => {
    [browser, site] = await Promise.all([launch(), serve(process.env.VOXRT_SITE)]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => Promise.all([browser.close(), site.close()]));

  test("each world keeps its own edits, whether it comes as a folder or a zip", async (t) => {
    const file = filesOnDisk(t);
    const page = await open(browser, site.url, { draw: "off", solo: "" });
    await playing(page);
    await drop(page, file("Isle"));
    await playingIn(page, "Isle");
    assert.deepEqual(await page.evaluate(() => game.client.body.position), {
      x: 24.5,
      y: 16,
      z: 24.5,
    });
    await drop(page, file("one.vox"));
    await seeing(page, AHEAD, "#");

    await page.setInputFiles("#open-folder-input", file("Other"));
    await playingIn(page, "Other");
    await seeing(page, AHEAD, "air");
    await page.reload();
    await playing(page);
    await page.setInputFiles("#open-file-input", file("Isle.zip"));
    await playingIn(page, "Isle");
    await seeing(page, AHEAD, "#");

    await drop(page, file("cut.vox"));
    await warnedOf(page, "cut.vox cannot be pasted: ");
    await drop(page, file("Pocket"));
    await warnedOf(page, "Pocket is a Bedrock Edition world");
    await drop(page, file("Broken.zip"));
    await warnedOf(page, "Broken cannot be played: the Java world is damaged");
    await playingIn(page, "home");
    assert.deepEqual(page.errors, []);
  });

  test("on a server, a model is refused, and a world is played alone", async (t) => {
    const file = filesOnDisk(t);
    const server = await startServer("--world", "home=seed:7");
    t.after(() => server.close());
    const page = await open(browser, server.url, { draw: "off", dimension: "nether" });
    await playing(page);
    await drop(page, file("one.vox"));
    await warnedOf(page, "only when you play alone");
    await drop(page, file("Isle.zip"));
    await playingIn(page, "Isle");
    await seeing(page, { x: 24, y: 15, z: 24 }, "netherrack");
    assert.deepEqual(page.errors, []);
  });
});
