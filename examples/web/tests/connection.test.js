// What the client says and does when its server, or the way to it, fails.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import test, { after, afterEach, before, describe } from "node:test";
import { folderOf } from "../../../bindings/tests/java-worlds.js";
import { BLIND, cardSaying, play, positionOf, takePointer, toldInChat } from "./playing.js";
import { figures, launch, open, playing, skip, startServer, until } from "./support.js";

/** To this browser the name is the loopback, and as little to be trusted as an address on a LAN. */
const LAN_HOST = "voxrt.test";

describe("a client whose server fails", { skip }, () => {
  let browser;
  let server;
  before(async () => {
    [browser, server] = await Promise.all([
      launch(`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`, "--no-proxy-server"),
      startServer("--world", "home=seed:7"),
    ]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => Promise.all([browser.close(), server.close()]));

  test("a 502 for the manifest or a package is told and tried again", async () => {
    const badGateway = (route) => route.fulfill({ status: 502 });
    const page = await open(browser, server.url, BLIND, async (page) => {
      await page.route("**/api/manifest", badGateway);
      await page.route("**/*.glsl", badGateway, { times: 1 });
    });
    await cardSaying(page, /error 502.*Trying again in \d+ s.*Play alone/s);
    assert.equal((await figures(page)).connected, "false");
    await page.unroute("**/api/manifest");
    await playing(page);
    assert.deepEqual(await page.evaluate(() => game.client.session().worlds), ["home", "spleef"]);
  });

  test("a script that fails to load is told", async () => {
    for (const answer of [{ status: 404 }, { contentType: "text/javascript", body: "cut (" }]) {
      const page = await open(browser, server.url, BLIND, (page) =>
        page.route("**/ui/menu.js", (route) => route.fulfill(answer)),
      );
      await cardSaying(page, "A script failed to load");
    }
  });

  test("a server that is stopped is noticed, and joined again when it goes on", async () => {
    const page = await play(browser, server.url, BLIND);
    const place = await positionOf(page);
    server.signal("SIGSTOP");
    try {
      await cardSaying(page, "The server does not answer");
      await until(page, { connected: false });
      await cardSaying(page, "Trying again");
    } finally {
      server.signal("SIGCONT");
    }
    await playing(page);
    assert.ok(await page.isHidden("#card"));
    assert.deepEqual(await positionOf(page), place);
  });

  test("it follows a server that returns without its world, and with a changed package", async (t) => {
    const lamp = (properties) => JSON.stringify({ blocks: { lamp: { properties } } });
    const folder = folderOf(t, { "lamps/pack.json": lamp({ lit: ["no", "yes"] }) });
    const own = await startServer("--world", "first=seed:7", "--packages", folder);
    t.after(() => own.close());
    const page = await play(browser, own.url, BLIND);
    await takePointer(page);
    page.on("dialog", () => assert.fail("the page asks before it loads itself again"));
    const restart = async () => {
      await own.stop();
      await until(page, { connected: false });
      await own.start("--world", "second=seed:7", "--packages", folder);
      await until(page, { world: "second" });
      await playing(page);
    };
    await restart();
    await toldInChat(page, "no longer has the world");

    await writeFile(join(folder, "lamps/pack.json"), lamp({ hue: ["red", "blue"] }));
    await writeFile(
      join(folder, "lamps/lamp.glsl"),
      "vec3 shade_lamp(vec3 c, vec2 u, float s) { return c; }",
    );
    await restart();
    const has = () => {
      const { blocks } = game.client.world;
      return [blocks.name(blocks.id("lamp")), game.atlas.snippets[0].name];
    };
    assert.deepEqual(await page.evaluate(has), ["lamp[hue=red]", "lamp"]);
  });

  test("over plain HTTP, a refused origin is told, and an allowed one gets checked packages", async (t) => {
    const own = await startServer();
    t.after(() => own.close());
    const url = own.url.replace("127.0.0.1", LAN_HOST);
    const advice = `--origin ${new URL(url).origin}`;
    const page = await open(browser, url, BLIND);
    await cardSaying(page, advice);
    assert.equal(own.log.split(advice).length, 2, own.log);

    await own.stop();
    await own.start("--origin", url);
    await playing(page);
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await until(page, { "resource-packs": "trampoline", "resource-textures": 2 });
    assert.deepEqual(await page.evaluate(() => warned), []);

    await page.route("**/trampoline.wav", async (route) => {
      const response = await fetch(`${own.url}packages/trampoline/trampoline.wav`);
      await route.fulfill({ body: Buffer.from(await response.arrayBuffer()).reverse() });
    });
    await page.reload();
    await cardSaying(page, "trampoline.wav does not have the SHA-256");
  });
});
