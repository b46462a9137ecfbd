// Entering a world: the loading card, where a player stands, and the set route out of there.

import assert from "node:assert/strict";
import { join } from "node:path";
import test, { after, afterEach, before, describe } from "node:test";
import { folderOf } from "../../../bindings/tests/java-worlds.js";
import { BLIND, cardSaying, look, play, positionOf, toldInChat } from "./playing.js";
import { drop, launch, open, playing, skip, startServer, until, warnedOf } from "./support.js";
import { DAMAGED, layeredRegion } from "./worlds.js";

const stack = (block, count) => Array(count).fill(block);
const NETHER = ["netherrack", "air", ...stack("netherrack", 5), "bedrock", "air", "glass"];

/** A hill up to y = 144 whose spawn is in the middle chunk, with a wall up to y = 192 south of it. */
const ridge = (_, z) => stack("stone", z === 4 ? 12 : 9);

/** Notes each state of the card's bar, and when the card comes for a world and goes. */
function watchCard(page) {
  return page.addInitScript(() => {
    globalThis.card = { bar: [] };
    addEventListener("DOMContentLoaded", () => {
      const shown = document.querySelector("#card");
      const note = () => {
        card.bar.push(shown.querySelector("progress").value);
        if (!shown.hidden || card.goneAt) return;
        card.goneAt = performance.now();
        card.progress = game.client.world.progress();
        card.bar.pop();
        observer.disconnect();
      };
      const observer = new MutationObserver(note);
      observer.observe(shown, { attributes: true, childList: true, subtree: true });
    });
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (message) {
      card.askedAt ??= performance.now();
      send.call(this, message);
    };
  });
}

describe("entering a world", { skip }, () => {
  let browser;
  let server;
  let folder;
  const cleanUps = [];
  before(async () => {
    folder = folderOf(
      { after: (cleanUp) => cleanUps.push(cleanUp) },
      {
        "hell/DIM-1/region/r.0.0.mca": layeredRegion(3, () => NETHER),
        "isle/region/r.0.0.mca": layeredRegion(1, () => ["stone"]),
        "ridge/region/r.0.0.mca": layeredRegion(5, ridge),
        "torn/region/r.0.0.mca": layeredRegion(5, (x, z) =>
          x === 0 && z === 2 ? DAMAGED : ["stone"],
        ),
      },
    );
    const worlds = ["isle", "hell", "ridge", "torn"].map(
      (name) => `--world=${name}=${join(folder, name)}`,
    );
    [browser, server] = await Promise.all([launch(), startServer(...worlds, "--max-radius=3")]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(async () => {
    await Promise.all([browser.close(), server.close()]);
    for (const cleanUp of cleanUps) cleanUp();
  });

  async function enter(world, query) {
    const page = await open(browser, server.url, { world, ...BLIND, ...query });
    await until(page, { world, loading: false, physics: "predicted" });
    return page;
  }

  test("the card's bar rises to at most 92%, and the card stays for 0.9 s in an empty world", async () => {
    const page = await play(browser, server.url, BLIND, watchCard);
    const { bar, askedAt, goneAt, progress } = await page.evaluate(() => card);
    const sorted = bar.toSorted((a, b) => a - b);
    assert.deepEqual(bar, sorted);
    assert.ok(bar.at(-1) > 0.15 && bar.at(-1) <= 0.92, `${bar.at(-1)}`);
    assert.ok(goneAt - askedAt >= 900);
    assert.ok(progress.published > 0);
  });

  test("the card stays while the terrain is held up", async () => {
    const held = [];
    let pass = (message) => held.push(message);
    let socket;
    const page = await open(browser, server.url, BLIND, (page) =>
      page.routeWebSocket("**/ws", (toPage) => {
        socket = toPage;
        let batches = 0;
        toPage.connectToServer().onMessage((message) => {
          const isBatch = message[0] === 2;
          if (batches > 0) pass(message);
          else toPage.send(message);
          batches += isBatch;
        });
      }),
    );
    await cardSaying(page, "Entering isle");
    await cardSaying(page, "Waiting for it");
    await until(page, { loading: true });
    pass = (message) => socket.send(message);
    held.forEach(pass);
    await playing(page);
  });

  test("the card does not wait for a chunk that cannot be read", async () => {
    const page = await enter("torn");
    const { wanted, loaded } = await page.evaluate(() => game.client.world.progress());
    assert.ok(loaded < wanted);
  });

  test("two players stand apart, and the Nether is entered on its floor", async () => {
    const pages = await Promise.all([enter("hell"), enter("hell")]);
    const [ada, bob] = await Promise.all(pages.map(positionOf));
    assert.deepEqual([ada.y, bob.y], [16, 16]);
    assert.ok(Math.hypot(ada.x - bob.x, ada.z - bob.z) >= 2);

    await pages[0].keyboard.press("F3");
    await pages[0].click("#route");
    await pages[0].waitForFunction(() => game.client.body.position.y > 20);
    await pages[0].click("#record:text-is('Stop')");
    const state = () => [game.route.isActive, !!game.meter.recording];
    assert.deepEqual(await pages[0].evaluate(state), [false, false]);
  });

  test("alone, a fall out of the world ends at the spawn", async () => {
    const page = await play(browser, server.url, { solo: "", ...BLIND });
    await drop(page, join(folder, "isle"));
    await page.waitForFunction(
      () => game.connection.title === "isle" && game.body.position.y === 16,
    );
    await playing(page);
    const spawn = await positionOf(page);
    await look(page, { yaw: 0 });
    await page.keyboard.down("w");
    await page.waitForFunction(() => game.client.body.position.y < 0);
    await page.keyboard.up("w");
    await page.waitForFunction(() => game.client.body.position.y === 16);
    assert.deepEqual(await positionOf(page), spawn);
  });

  test("a distance past the server's limit is shown as that", async () => {
    const page = await enter("isle");
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("#distance-limit"));
    await page.fill("#distance", "20");
    assert.match(await page.innerText("#distance-limit"), /at most 3\./);
    await until(page, { "render-distance": 3 });
  });

  test("one who enters Spleef in mid-round is told to wait", async () => {
    await toldInChat(await enter("spleef"), "Dig!");
    await toldInChat(await enter("spleef"), "Wait here for the next");
  });

  test("the route leaves a roof, clears a mountain and stops, or says that it is shut in", async () => {
    const page = await enter("ridge");
    const { x, y, z } = await page.evaluate(() => {
      const { position } = game.client.body;
      return { x: Math.floor(position.x), y: position.y, z: Math.floor(position.z) };
    });
    // The route goes by the page's own copy of the world.
    const fill = (from, to, block) =>
      page.evaluate((given) => game.client.world.fill(...given), [from, to, block]);
    const corners = (reach, low, high) => [
      { x: x - reach, y: y + low, z: z - reach },
      { x: x + reach, y: y + high, z: z + reach },
    ];
    await fill(...corners(3, 0, 3), "glass");
    await fill(...corners(2, 0, 2), "air");
    await page.keyboard.press("F3");
    await page.click("#route");
    await warnedOf(page, "no straight way from here to the open sky");

    await fill(...corners(3, 0, 2), "air");
    await page.click("#route");
    await page.waitForFunction(() => game.client.body.position.z > 80);
    assert.ok((await positionOf(page)).y >= 192);
    await page.click("#record:text-is('Stop')");
    const state = () => [game.route.isActive, !!game.meter.recording, !!game.meter.run];
    assert.deepEqual(await page.evaluate(state), [false, false, true]);
  });
});
