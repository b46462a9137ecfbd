// Adding and removing resource packs as a player does.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, afterEach, before, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { png, RED, texture, writeFiles, zip } from "./packs.js";
import {
  drop,
  figures,
  launch,
  open,
  playing,
  serve,
  skip,
  startServer,
  until,
  warnedOf,
} from "./support.js";

const EXAMPLE = fileURLToPath(new URL("../../resource-pack/pack", import.meta.url));
const MARKUP = "<img src=x>.zip";

/** Waits until these packs are loaded, and any change has been stored. */
async function wearing(page, names) {
  await until(page, { "resource-packs": names });
  await page.waitForFunction(() => !game.packs.pending);
}

/** Waits until every mesh is one that was made for the world's resources. */
const remeshed = (page) =>
  page.waitForFunction(() => {
    const meshes = [...(game.renderer?.meshes.published.values() ?? [])];
    const { resources } = game.client.world;
    return meshes.length && meshes.every(({ textures }) => textures.resources === resources);
  });

describe("the client's resource packs", { skip }, () => {
  let browser;
  let server;
  let site;
  let folder;
  const file = (name) => join(folder, name);
  before(async () => {
    folder = await writeFiles(await mkdtemp(join(tmpdir(), "voxrt-")), {
      "red.zip": zip({ [texture("stone")]: png(RED) }),
      "game.jar": zip({ [texture("dirt")]: png(RED) }),
      "world.zip": zip({ "level.dat": "" }),
      "notes.txt": "No zip.",
    });
    [browser, server, site] = await Promise.all([
      launch(),
      startServer("--world", "home=seed:7"),
      serve(process.env.VOXRT_SITE),
    ]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() =>
    Promise.all([browser.close(), server.close(), site.close(), rm(folder, { recursive: true })]),
  );

  async function play(url, query, prepare) {
    const page = await open(browser, url, { draw: "off", ...query }, prepare);
    await playing(page);
    return page;
  }

  test("alone, dropped packs are loaded, remembered, reordered and removed", async () => {
    const page = await play(site.url, { solo: "" });
    await drop(page, file("red.zip"), file("game.jar"));
    await wearing(page, "game.jar, red.zip");
    const { resourceTextures, resourceBytes, workers } = await figures(page);
    assert.equal(resourceTextures, "2");
    assert.ok(resourceBytes >= 2 * 4 * 16 * 16 && workers > 0);
    await drop(page, EXAMPLE);
    await wearing(page, "game.jar, red.zip, pack");
    await remeshed(page);

    await drop(page, file("red.zip"), file("world.zip"));
    await warnedOf(page, "Nothing has changed: world.zip is not a resource pack: it is a world.");
    await drop(page, file("notes.txt"));
    await warnedOf(page, "notes.txt is not a resource pack");
    await page.reload();
    await playing(page);
    await wearing(page, "game.jar, red.zip, pack");

    await page.keyboard.press("Escape");
    await page.click("[aria-label='Raise red.zip']");
    await wearing(page, "game.jar, pack, red.zip");
    assert.deepEqual(await page.locator("#pack-list bdi").allTextContents(), [
      "red.zip",
      "pack",
      "game.jar",
    ]);
    for (const name of ["game.jar", "red.zip", "pack"])
      await page.click(`[aria-label='Remove ${name}']`);
    await wearing(page, "");
    await remeshed(page);
    assert.deepEqual(page.errors, []);
  });

  test("on a server, picked packs show their problems, and outlast travel and a lost context", async () => {
    const page = await play(server.url);
    await page.keyboard.press("Escape");
    const pick = async (button, files) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click(button)]);
      await chooser.setFiles(files);
    };
    await pick("#add-folder", join(EXAMPLE, "assets"));
    await wearing(page, "trampoline, assets");
    const buffer = Buffer.from(zip({ [texture("dirt")]: "No image." }));
    await pick("#add-pack", { name: MARKUP, mimeType: "application/zip", buffer });
    await wearing(page, `trampoline, assets, ${MARKUP}`);
    assert.ok(
      (await page.textContent("#problem-list")).includes(`${MARKUP}: ${texture("dirt")}: `),
    );
    assert.equal(await page.locator("img").count(), 0);

    await page.click("#spleef");
    await until(page, { world: "spleef", loading: false });
    await page.evaluate(async () => {
      const loser = game.gl.getExtension("WEBGL_lose_context");
      loser.loseContext();
      await new Promise((resolve) =>
        game.canvas.addEventListener("webglcontextlost", () => setTimeout(resolve)),
      );
      loser.restoreContext();
    });
    await remeshed(page);
    await wearing(page, `trampoline, assets, ${MARKUP}`);
    assert.ok(
      await page.evaluate(
        () =>
          game.atlas.tiles()[game.client.world.blocks.facts("sand").surfaces[0].texture].isLoaded,
      ),
    );
    assert.deepEqual(page.errors, []);
  });

  test("a browser that cannot store a pack uses it all the same, and says so", async () => {
    const page = await play(server.url, {}, (page) =>
      page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException("Storage is forbidden.", "SecurityError");
        };
      }),
    );
    await drop(page, file("red.zip"));
    await wearing(page, "trampoline, red.zip");
    await warnedOf(page, "will not remember the change of resource packs: Storage is forbidden.");
  });
});
