// What the client's renderer draws, pixel by pixel, with and without resource packs.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, afterEach, before, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { BLUE, CLEAR, GREEN, png, RED, texture, WHITE, writeFiles, zip } from "./packs.js";
import { launch, newPage, serve, skip, startServer } from "./support.js";

/** The name of a colour that is nearly pure. */
function hue([red, green, blue]) {
  const pure = Object.entries({ red, green, blue }).filter(
    ([, part]) => part > 2.5 * (red + green + blue - part),
  );
  return pure[0]?.[0] ?? "mixed";
}

const brightness = ([red, green, blue]) => red + green + blue;
const difference = (a, b) => brightness(a.map((part, at) => Math.abs(part - b[at])));

const FACES = Object.fromEntries(
  ["down", "up", "north", "south", "west", "east"].map((side) => [
    side,
    { texture: "#all", cullface: side },
  ]),
);

/** The files of a block whose model is a box of some height, in each of some variants. */
const box = (block, name, height, variants = [{}]) => ({
  [`assets/minecraft/blockstates/${block}.json`]: JSON.stringify({
    variants: { "": variants.map((variant) => ({ model: `block/${block}`, ...variant })) },
  }),
  [`assets/minecraft/models/block/${block}.json`]: JSON.stringify({
    textures: { all: `block/${name}` },
    elements: [{ from: [0, 0, 0], to: [16, height, 16], faces: FACES }],
  }),
});

describe("the client's picture", { skip }, () => {
  let browser;
  let page;
  before(async () => {
    browser = await launch();
  });
  afterEach(() =>
    assert.deepEqual(
      page.errors.filter((error) => !/404/.test(error)),
      [],
    ),
  );
  after(() => browser.close());

  async function openScene(url) {
    page = await newPage(browser);
    const path = fileURLToPath(new URL("scene.js", import.meta.url));
    await page.route("**/src/main.js", (route) => route.fulfill({ path }));
    await page.goto(url);
    await page.waitForFunction(() => globalThis.scene);
  }

  const call = (name, ...given) =>
    page.evaluate(([name, given]) => scene[name](...given), [name, given]);
  const wear = (files) =>
    call(
      "wear",
      files &&
        Object.fromEntries(
          Object.entries(files).map(([path, data]) => [path, [...Buffer.from(data)]]),
        ),
    );
  /** Leaves a floor of 16 by 16 at y = 0 in plains, with nothing on it. */
  async function floor(block) {
    await call("fill", [-2, 0, -2], [15, 15, 15], "air");
    await call("fill", [0, 0, 0], [15, 0, 15], block);
    await biome("plains");
  }
  const biome = (name) =>
    page.evaluate(
      (name) => scene.world.fillBiome({ x: -16, y: -16, z: -16 }, { x: 31, y: 31, z: 31 }, name),
      name,
    );
  const hues = async (...view) => (await call("see", ...view)).map(hue);
  const [ABOVE, MIDDLE] = [
    [8, 5, 8],
    [8.5, 1, 8.5],
  ];

  describe("with the player's packs", () => {
    let site;
    before(async () => {
      site = await serve(process.env.VOXRT_SITE);
      await openScene(site.url);
    });
    after(() => site.close());

    test("a texture repeats over a merged quad, is in the icon, and leaves other blocks as painted", async () => {
      await wear();
      await floor("bricks");
      await call("fill", [6, 0, 6], [6, 0, 6], "oak_planks");
      const points = [[6.5, 1, 6.5], ...[7.25, 7.75, 8.25, 8.75].map((x) => [x, 1, 8.5])];
      const [painted] = await call("see", ABOVE, points);
      await wear({
        [texture("bricks")]: png((x) => (x < 8 ? GREEN : BLUE)),
        [texture("stone")]: png(RED),
      });
      const [planks, ...bricks] = await call("see", ABOVE, points);
      assert.deepEqual(planks, painted);
      assert.deepEqual(bricks.map(hue), ["green", "blue", "green", "blue"]);
      assert.equal(hue(await call("icon", "stone")), "red");
    });

    test("far off, a fine pattern is its average", async () => {
      await floor("bricks");
      await wear({ [texture("bricks")]: png((x, y) => ((x + y) % 2 ? RED : BLUE)) });
      const points = [5, 6, 7, 8, 9].map((x) => [x + 0.3, 1, x + 0.6]);
      assert.deepEqual(await hues([8, 40, 8], points), Array(5).fill("mixed"));
    });

    test("cells turn a texture as they would turn its model", async () => {
      const marked = png((x, y) => (x < 8 && y < 8 ? RED : BLUE));
      const turns = [0, 90, 180, 270].map((y) => ({ y }));
      const quarters = Array.from({ length: 64 }, (_, at) => [
        -1.75 + (at % 8) / 2,
        1,
        -1.75 + (at >> 3) / 2,
      ]);
      const seen = async (height) => {
        await wear({ [texture("marked")]: marked, ...box("stone", "marked", height, turns) });
        const seen = await hues([0, 5, 0], quarters);
        return { hues: seen, triangles: await page.evaluate(() => scene.renderer.drawn.triangles) };
      };
      await floor("air");
      await call("fill", [-2, 0, -2], [1, 0, 1], "stone");
      const [whole, lowered] = [await seen(16), await seen(15.9)];
      assert.ok(whole.triangles < lowered.triangles, "only whole cubes merge");
      assert.deepEqual(whole.hues, lowered.hues);
      assert.equal(whole.hues.filter((name) => name === "red").length, 16);
    });

    test("an animation shows its frames", async () => {
      await floor("bricks");
      await wear({
        [texture("bricks")]: png((_, y) => (y < 16 ? RED : GREEN), 32),
        [`${texture("bricks")}.mcmeta`]: '{ "animation": {} }',
      });
      const frames = await page.evaluate(
        (view) => {
          const seen = [0, 50, 100].map((ms) => {
            performance.now = () => ms;
            return scene.see(...view)[0];
          });
          delete performance.now;
          return seen;
        },
        [ABOVE, [MIDDLE]],
      );
      assert.deepEqual(frames.map(hue), ["red", "green", "red"]);
    });

    test("a mesh keeps its looks until its successor has come", async () => {
      await floor("bricks");
      await wear({ [texture("old")]: png(RED), ...box("bricks", "old", 15) });
      assert.deepEqual(await hues(ABOVE, [MIDDLE]), ["red"]);
      const bytes = await page.evaluate(() => scene.renderer.bytes);
      await wear({ [texture("new")]: png(GREEN), ...box("bricks", "new", 15) });
      assert.deepEqual((await call("draw", ABOVE, [MIDDLE])).map(hue), ["red"]);
      assert.deepEqual(await hues(ABOVE, [MIDDLE]), ["green"]);
      assert.equal(await page.evaluate(() => scene.renderer.bytes), bytes);
    });

    test("grass has its biome's colour, on top and on a painted side", async () => {
      const side = [[8.5, 0.9, -3], [[8.5, 0.9, 0]], { look: { yaw: 0, pitch: 0 } }];
      const change = async (...view) => {
        await floor("grass_block");
        const [inPlains] = await call("see", ...view);
        await biome("badlands");
        return difference(inPlains, (await call("see", ...view))[0]);
      };
      await wear();
      assert.ok((await change(ABOVE, [MIDDLE])) > 20);
      assert.ok((await change(...side)) > 20);
      await wear({ [texture("grass_block_top")]: png(WHITE) });
      assert.ok((await change(ABOVE, [MIDDLE])) > 20);
    });

    test("bamboo and its outline are both moved by its offset", async () => {
      await floor("stone");
      await call("fill", [3, 1, 3], [3, 1, 3], "bamboo");
      await wear({ [texture("bamboo_stalk")]: png(RED) });
      const [{ min, max }] = await page.evaluate(() => {
        const { blocks } = scene.world;
        return scene.outlineOf(blocks, {
          block: blocks.id("bamboo"),
          position: { x: 3, y: 1, z: 3 },
        });
      });
      const [x, z] = [(min.x + max.x) / 2, (min.z + max.z) / 2];
      assert.deepEqual(
        await hues(
          [x, 3, z],
          [
            [x, 2, z],
            [3.5, 2, 3.5],
          ],
        ),
        ["red", "mixed"],
      );
    });

    test("the sun shines through the holes of leaves", async () => {
      const floorUnder = async (leaves) => {
        await wear({ [texture("oak_leaves")]: png(leaves) });
        return brightness((await call("see", [8, 1.9, 8], [[8, 1, 8]], { shadows: true }))[0]);
      };
      await floor("snow_block");
      await call("fill", [0, 3, 0], [15, 3, 15], "oak_leaves[persistent=true]");
      const shaded = await floorUnder((x, y) => (x + y ? GREEN : CLEAR));
      assert.ok((await floorUnder((x, y) => (x + y ? CLEAR : GREEN))) > shaded + 30);
    });

    test("water's surface shows from below", async () => {
      await floor("stone");
      await call("fill", [0, 1, 0], [15, 3, 15], "water");
      const up = [[8, 2, 8], [[8, 4, 8]], { look: { yaw: 0, pitch: -90 } }];
      await wear({ [texture("water_still")]: png([0, 0, 0, 180]) });
      const [dark] = await call("see", ...up);
      await wear({ [texture("water_still")]: png([255, 255, 255, 180]) });
      assert.ok(brightness((await call("see", ...up))[0]) > brightness(dark) + 30);
    });

    test("a fluid's corner has its exact height", async () => {
      await floor("snow_block");
      await wear({ [texture("lava_still")]: png(GREEN), [texture("lava_flow")]: png(GREEN) });
      await call("fill", [6, 1, 6], [9, 1, 9], "lava[level=2]");
      await call("fill", [6, 1, 6], [7, 1, 7], "lava[level=5]");
      const height = await page.evaluate(() => {
        scene.world.update();
        const meshes = scene.world.takeMeshes({ overlap: 0 });
        scene.world.remesh();
        const { opaque, cutout, translucent } = meshes.find(
          ({ origin }) => !origin.x && !origin.y && !origin.z,
        );
        const points = [opaque, cutout, translucent].flatMap(({ positions }) => [...positions]);
        return points.find(
          (y, at) => at % 3 === 1 && y > 1 && points[at - 1] === 8 && points[at + 1] === 8,
        );
      });
      const inEighteenths = Math.round(height * 18) / 18;
      assert.ok(Math.abs(height - inEighteenths) > 0.01, "the quad alone does not give it");
      // What is nearer to the eye than this is not drawn.
      const NEAR = 0.08;
      const seenFrom = (gap) => hues([8, height + NEAR + gap, 8], [[8, height, 8]]);
      assert.deepEqual([await seenFrom(0.005), await seenFrom(-0.005)], [["green"], ["mixed"]]);
    });

    test("a falling block wears its texture", async () => {
      await floor("stone");
      await wear({ [texture("sand")]: png(GREEN) });
      const falling = await page.evaluate(() => {
        scene.world.setBlock({ x: 8, y: 3, z: 8 }, "sand", { updates: true });
        for (let tick = 0; tick < 4; tick++) scene.world.tick();
        return scene.world.fallingBlocks().length;
      });
      assert.equal(falling, 1);
      assert.deepEqual(await hues([8.5, 6, 8.5], [MIDDLE]), ["green"]);
    });

    test("the smooth filter blends texels, also across the edge of a block", async () => {
      await floor("bricks");
      await wear({ [texture("bricks")]: png((x) => (x < 8 ? RED : BLUE)) });
      const view = [[8.25, 1.6, 8.5], [8.01, 8.25, 8.49].map((x) => [x, 1, 8.5])];
      assert.deepEqual(await hues(...view, { filter: "nearest" }), ["red", "red", "red"]);
      assert.deepEqual(await hues(...view, { filter: "smooth" }), ["mixed", "red", "mixed"]);
    });

    test("a held torch lights what is near it, and fog can be turned off", async () => {
      await floor("stone");
      await wear({ [texture("stone")]: png(GREEN) });
      const points = [MIDDLE, [14.5, 1, 14.5]];
      const torch = { levels: [0.6, 0.6, 0.6], position: { x: 8.5, y: 2, z: 8.5 } };
      const dark = await call("see", [8, 12, 8], points, { day: 0 });
      const lit = await call("see", [8, 12, 8], points, { day: 0, torch });
      assert.ok(brightness(lit[0]) > brightness(dark[0]) + 40);
      assert.ok(difference(lit[1], dark[1]) < 10);

      // At the edge of the view, the fog is all that is left.
      const far = [[46, 70, 8], [MIDDLE]];
      assert.deepEqual(await hues(...far, { radius: 2.4 }), ["mixed"]);
      assert.deepEqual(await hues(...far, { radius: 2.4, fog: false }), ["green"]);
    });
  });

  describe("with a server's packages", () => {
    let folder;
    let server;
    const blue = (name) =>
      `vec3 shade_${name}(vec3 colour, vec2 uv, float seconds) { return vec3(0, 0, 1); }`;
    before(async () => {
      folder = await writeFiles(await mkdtemp(join(tmpdir(), "voxrt-")), {
        "new/looks.zip": zip({ [texture("bricks")]: png(RED), [texture("stone")]: png(RED) }),
        // These have the names of release 0.1.0.
        "old/smooth_quartz.png": png(GREEN),
        "old/snow_block.png": png(GREEN),
        "old/snow.glsl": blue("snow_block"),
        "old/sandstone.glsl": blue("smooth_sandstone"),
        "old/grass_block_top.png": png(WHITE),
        "old/dirt.png": png(WHITE),
        "old/crate.png": png(GREEN),
        "old/crate_n.png": png(RED),
      });
      server = await startServer("--packages", folder);
      await openScene(server.url);
    });
    after(async () => {
      await server.close();
      await rm(folder, { recursive: true });
    });

    async function tops(...blocks) {
      for (const [at, block] of blocks.entries())
        await call("fill", [6 + at, 0, 8], [6 + at, 0, 8], block);
      return call(
        "see",
        ABOVE,
        blocks.map((_, at) => [6.5 + at, 1, 8.5]),
      );
    }

    test("images and snippets under former names dress the blocks that had those names", async () => {
      const seen = await tops("smooth_quartz", "snow_block", "smooth_sandstone", "sandstone");
      assert.deepEqual(seen.map(hue), ["green", "blue", "blue", "mixed"]);
    });

    test("a loose image is not tinted, and may have any name", async () => {
      const pack = { blocks: { crate: { texture: "crate_n" } } };
      await page.evaluate((pack) => scene.world.loadPack(pack), pack);
      const [grass, dirt, crate] = await tops("grass_block", "dirt", "crate");
      assert.deepEqual(grass, dirt);
      assert.equal(hue(crate), "red");
    });

    test("the player's packs lie above the server's", async () => {
      await wear({ [texture("stone")]: png(BLUE), [texture("grass_block_top")]: png(WHITE) });
      const [bricks, stone, grass, dirt] = await tops("bricks", "stone", "grass_block", "dirt");
      assert.deepEqual([bricks, stone].map(hue), ["red", "blue"]);
      assert.notDeepEqual(grass, dirt);
    });
  });
});
