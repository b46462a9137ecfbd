// The client in Chromium: against the reference server, and alone from static files.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test, { after, afterEach, before, describe } from "node:test";
import { act, BLIND, blockAt, chooseBlock, look, play, takePointer } from "./playing.js";
import {
  colours,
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

describe("the browser client", { skip }, () => {
  let browser;
  let server;
  let site;
  before(async () => {
    [browser, server, site] = await Promise.all([
      launch(),
      startServer("--world", "home=seed:7"),
      serve(process.env.VOXRT_SITE),
    ]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => Promise.all([browser.close(), server.close(), site.close()]));

  const join = (...where) => play(browser, ...where);

  test("alone, a player has creatures that wander, and a lift", async () => {
    const page = await join(site.url, BLIND);
    await page.waitForFunction(() => game.client.others().some(({ kind }) => kind === "dog"));
    await page.waitForFunction(() => game.client.others().some(({ kind }) => kind === "snowball"));
    const heightOfLift = await page.waitForFunction(() => game.client.colliders()[0]?.position.y);
    const places = await page.evaluate(() =>
      game.client.others().map(({ position }) => position.x),
    );
    await page.waitForFunction(
      ([height, earlier]) =>
        Math.abs(game.client.colliders()[0].position.y - height) > 0.5 &&
        game.client
          .others()
          .some(({ position }) => earlier.every((x) => Math.abs(x - position.x) > 0.2)),
      [await heightOfLift.jsonValue(), places],
    );
  });

  test("two players see each other, walk, build and chat, and markup stays text", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const [ada, bob] = [
      await join(server.url, { name, ...BLIND }),
      await join(server.url, { name: "Bob", ...BLIND }),
    ];
    const start = (await figures(ada)).playerPosition.split(",").map(Number);
    await ada.keyboard.down("w");
    await bob.waitForFunction((z) => game.client.others()[0]?.position.z > z + 0.8, start[2]);
    await ada.keyboard.up("w");
    assert.equal(await bob.textContent("#labels span"), name);

    await ada.keyboard.press("t");
    await ada.keyboard.type("<b>was</b> here");
    await ada.keyboard.press("Enter");
    assert.equal(await bob.textContent("#chat-log p:not(.server)"), `${name}: <b>was</b> here`);
    assert.equal(await bob.locator("img, #chat-log p > b ~ b").count(), 0);

    await bob.keyboard.press("3");
    await takePointer(bob);
    await look(bob, { yaw: 180 });
    const cell = await act(bob, "right");
    await blockAt(ada, cell, "bricks");
    await bob.waitForFunction(() => {
      const { editAckMs, editMeshMs, editAckToMeshMs } = game.canvas.dataset;
      return editAckMs > 0 && editMeshMs > 0 && editAckToMeshMs !== "";
    });
    await blockAt(ada, await act(bob, "left"), "air");
    assert.deepEqual([ada.errors, bob.errors], [[], []]);
  });

  test("an edit survives a restart of the server, and the page reconnects by itself", async () => {
    const page = await join(server.url, BLIND);
    await takePointer(page);
    await chooseBlock(page, "trampo");
    await takePointer(page);
    await look(page, { yaw: 90 });
    const cell = await act(page, "right");
    await server.stop();
    await until(page, { connected: false });
    assert.match(await page.textContent("#card"), /Trying again in \d+ s/);
    await server.start();
    await playing(page);
    await blockAt(await join(server.url, BLIND), cell, "trampoline");
    assert.ok(await page.isHidden("#card"));
    assert.deepEqual(
      page.errors.filter((error) => !/ERR_CONNECTION_REFUSED/.test(error)),
      [],
    );
  });

  test("a door opens, and a bucket's water is taken back", async () => {
    const page = await join(site.url, { solo: "", ...BLIND });
    const seen = (cell, name) =>
      page.waitForFunction(
        ([at, wanted]) =>
          game.client.world.blocks.states(wanted).includes(game.client.world.getBlock(at)),
        [cell, name],
      );
    // A browser refuses the pointer to a page that lets go of it often, as the library would.
    const use = async (item) => {
      await page.evaluate((name) => game.ui.hotbar.take(name), item);
      return act(page, "right");
    };
    await takePointer(page);
    await look(page, { yaw: 180 });
    const door = await use("oak_door");
    await seen({ ...door, y: door.y + 1 }, "oak_door[half=upper,facing=north,open=false]");
    await act(page, "right");
    await seen(door, "oak_door[open=true]");

    await look(page, { yaw: 90 });
    const spring = await use("water");
    await blockAt(page, spring, "water[level=0]");
    assert.deepEqual(await use("<bucket>"), spring);
    await blockAt(page, spring, "air");
    assert.deepEqual(page.errors, []);
  });

  test("G starts flight from the ground, and Space twice ends it", async () => {
    const page = await join(server.url, { name: "Flier", ...BLIND });
    await page.waitForFunction(() => game.client.body.onGround);
    const ground = await page.evaluate(() => game.client.body.position.y);
    await page.keyboard.press("g");
    await page.waitForFunction(
      (y) => game.client.body.flying && game.client.body.position.y > y + 0.9,
      ground,
    );
    // The page taps by itself, so that a busy machine cannot stretch the gap.
    await page.evaluate(async () => {
      while (game.client.body.flying) {
        for (const type of ["keydown", "keyup"]) {
          dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
          await new Promise((resolve) => setTimeout(resolve, 100));
        }
      }
    });
    assert.deepEqual(page.errors, []);
  });

  test("a package's sound plays on landing on its block", async () => {
    const page = await join(server.url, BLIND);
    await chooseBlock(page, "trampoline");
    await takePointer(page);
    await look(page, { yaw: 135 });
    await page.evaluate(
      (cell) => {
        AudioBufferSourceNode.prototype.start = function () {
          globalThis.heard = this.buffer.duration;
        };
        game.ui.controls.input = () => {
          const { x, z } = game.client.body.position;
          const [east, south] = [cell.x + 0.5 - x, cell.z + 0.5 - z];
          const forward = Math.min(1, Math.hypot(east, south));
          return { forward, jump: true, yaw: (Math.atan2(-east, south) * 180) / Math.PI, pitch: 0 };
        };
      },
      await act(page, "right"),
    );
    await page.waitForFunction(() => globalThis.heard > 0);
  });

  test("the waits between tries are 1, 2, 4, 8, 16 and then 20 seconds", async () => {
    const page = await open(browser, server.url, BLIND, async (page) => {
      await page.routeWebSocket("**/ws", (socket) => socket.close());
      await page.addInitScript(() => {
        const later = setTimeout;
        globalThis.waits = [];
        globalThis.setTimeout = (work, ms) =>
          later(work, ms >= 1000 && waits.push(ms) < 7 ? 0 : ms);
      });
    });
    await page.waitForFunction(() => waits.length === 7);
    assert.deepEqual(
      await page.evaluate(() => waits),
      [1, 2, 4, 8, 16, 20, 20].map((seconds) => seconds * 1000),
    );
  });

  test("a refusal is shown in words", async () => {
    await join(server.url, { name: "Ada", ...BLIND });
    const second = await open(browser, server.url, { name: "Ada", ...BLIND });
    await second.waitForSelector("#card:has-text('is taken')");
  });

  test("a package that was tampered with, on its way or in the cache, stops the join", async () => {
    const isRefused = async (page, words) => {
      await page.waitForSelector(`#card:has-text('A package was refused'):has-text('${words}')`);
      assert.equal((await figures(page)).connected, "false");
    };
    const tampered = (pattern, change) =>
      open(browser, server.url, BLIND, (page) =>
        page.route(pattern, async (route) => {
          const response = await route.fetch();
          await route.fulfill({ response, body: change(await response.text()) });
        }),
      );
    await isRefused(await tampered("**/*.glsl", (text) => text.replace("vec3", "vec4")), "SHA-256");
    await isRefused(await tampered("**/*.glsl", (text) => `${text} `), "size");
    await isRefused(
      await tampered("**/manifest", (text) => text.replace(/"size":\d+/g, '"size":67108865')),
      "64 MiB",
    );

    const page = await join(server.url, BLIND);
    await page.evaluate(async () => {
      const cache = await caches.open("voxrt-packages");
      const [key] = await cache.keys();
      const bytes = await (await cache.match(key)).bytes();
      await cache.put(key, new Response(bytes.reverse()));
    });
    await page.reload();
    await isRefused(page, "SHA-256");
    await page.evaluate(async () => {
      const cache = await caches.open("voxrt-packages");
      for (let file = 0; file < 520; file++) await cache.put(`old/${file}`, new Response(""));
    });
    await page.reload();
    await playing(page);
    const cached = async () => (await (await caches.open("voxrt-packages")).keys()).length;
    assert.equal(await page.evaluate(cached), 512);
  });

  test("it draws with shadows and a package's shader, and survives a lost context", async () => {
    const page = await join(server.url, { shadows: "on" });
    assert.ok((await colours(page)) > 40);
    assert.equal(await page.evaluate(() => game.gl.getError()), 0);
    assert.deepEqual(await page.evaluate(() => warned), []);
    const triangles = await page.evaluate(() => game.renderer.drawn.triangles);
    await page.evaluate(async () => {
      const loser = game.gl.getExtension("WEBGL_lose_context");
      loser.loseContext();
      await new Promise((resolve) =>
        game.canvas.addEventListener("webglcontextlost", () => setTimeout(resolve)),
      );
      loser.restoreContext();
    });
    await page.waitForFunction((most) => game.renderer?.drawn.triangles > most, 0.7 * triangles);
    assert.ok((await colours(page)) > 40);
    assert.deepEqual(page.errors, []);
  });

  test("the menu stops the player, travels to Spleef, and is remembered", async () => {
    const page = await join(server.url, BLIND);
    await page.keyboard.down("s");
    await page.keyboard.press("Escape");
    assert.equal(await page.evaluate(() => game.ui.controls.input().forward), 0);
    await page.check("#night");
    await page.fill("#distance", "3");
    await page.click("#spleef");
    await until(page, { world: "spleef", loading: false });
    await page.waitForSelector("#chat-log .server:has-text('Spleef')");
    await page.reload();
    await until(page, { "render-distance": 3 });
    assert.ok(await page.evaluate(() => game.settings.night));
    assert.deepEqual(page.errors, []);
  });

  test("the wheel, picking, sneaking, flight and a lost focus act, and F3 exports a run", async () => {
    const page = await join(server.url, { name: "Cy", ...BLIND });
    await page.keyboard.press("F3");
    await page.click("#record");
    await page.keyboard.press("F3");
    await takePointer(page);
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => game.client.selected === 1);
    await look(page, { pitch: 90 });
    await page.waitForFunction(() => game.client.body.pitch === 90 && game.client.target);
    await page.mouse.down({ button: "middle" });
    await page.mouse.up({ button: "middle" });
    await page.waitForFunction(() => {
      const { client } = game;
      return client.item(client.selected).block === client.world.blocks.name(client.target.block);
    });

    await page.keyboard.down("Shift");
    await page.waitForFunction(() => game.client.body.pose === "crouching");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await page.waitForFunction(() => game.client.body.pose === "standing");
    await page.keyboard.up("Shift");
    await page.keyboard.press("g");
    await page.waitForFunction(() => game.client.body.flying);
    for (const key of ["r", "ArrowUp"]) await page.keyboard.down(key);
    await page.waitForFunction(() => game.client.body.sprinting);

    await page.keyboard.press("F3");
    await page.evaluate(() => document.exitPointerLock());
    await page.click("#record");
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    const run = JSON.parse(await readFile(await file.path(), "utf8"));
    assert.ok(run.frames.length > 0 && run.scriptMs.max > 0 && run.firstTerrainMs > 0);
    assert.ok(run.samples[0].sectionMeshes > 0 && run.samples[0].revision > 0);
    assert.deepEqual(page.errors, []);
  });

  test("a distance that does not fit in memory is lowered, in words", async () => {
    const page = await join(server.url, { distance: 12, memory: 16, ...BLIND });
    await warnedOf(page, "12 does not fit in memory");
    await page.waitForFunction(() => Number(game.canvas.dataset.renderDistance) < 12);
  });

  test("from static files it plays alone, keeps its edits, and tells a second tab", async () => {
    const page = await join(site.url, BLIND);
    await chooseBlock(page, "gold_block");
    await takePointer(page);
    const cell = await act(page, "right");
    await page.reload();
    await playing(page);
    await blockAt(page, cell, "gold_block");

    const second = await page.context().newPage();
    await second.goto(page.url());
    await second.waitForSelector("#card:has-text('open in another tab')");
    await page.close();
    await playing(second);
    await blockAt(second, cell, "gold_block");
    assert.deepEqual(
      page.errors.filter((error) => !/404/.test(error)),
      [],
    );
  });

  test("it plays with no workers, no pointer lock and no depth buffer", async () => {
    const page = await join(site.url, { shadows: "on" }, async (page) => {
      await page.addInitScript(() => {
        globalThis.Worker = class extends Worker {
          constructor() {
            super("absent.js");
          }
        };
        Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused"));
        WebGL2RenderingContext.prototype.checkFramebufferStatus = () => 0;
      });
    });
    await until(page, { workers: 0 });
    await warnedOf(page, "no shadows");
    assert.ok((await colours(page)) > 40);
    await page.mouse.move(200, 120);
    await page.mouse.down();
    await page.mouse.move(300, 120, { steps: 2 });
    await page.mouse.up();
    await page.waitForFunction(() => game.client.body.yaw > 10);
    await look(page, { yaw: 180 });
    await blockAt(page, await act(page, "right"), "oak_planks");
  });
});
