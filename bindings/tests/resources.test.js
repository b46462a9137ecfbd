import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import { init, World } from "voxrt";
import { at, floor, meshHash, native, refuses } from "./support.js";

const PACK = fileURLToPath(new URL("../../examples/resource-pack/pack", import.meta.url));

function filesOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.\w+$/.test(path));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path))]));
}

const rejects = (promise, code, message = /./) => assert.rejects(promise, { code, message });

/** The scene that `examples/native.rs` has too. */
function garden(options) {
  const world = new World(options);
  world.fill(at(-20, 0, -4), at(20, 0, 4), "grass_block");
  world.fillBiome(at(0, 0, 0), at(20, 8, 4), "swamp");
  const names = ["poppy", "oak_fence[east=true]", "oak_leaves", "torch", "water[level=2]"];
  for (let x = 0; x < 20; x++) world.setBlock(at(x - 10, 1, x % 3), names[x % names.length]);
  return world;
}

before(() => init());

test("the example pack is what its script writes", () => {
  const folder = mkdtempSync(join(tmpdir(), "voxrt-pack-"));
  execFileSync(process.execPath, [join(PACK, "../make.js"), folder]);
  // Other versions of zlib write the same pixels as other bytes.
  const contents = (files) =>
    Object.entries(files).map(([path, bytes]) => [path, path.endsWith(".png") ? PNG.sync.read(bytes).data : bytes]);
  assert.deepEqual(contents(filesOf(PACK)), contents(filesOf(folder)));
  rmSync(folder, { recursive: true });
});

test("a pack loads alike from a folder, a zip, a File and files in memory", async () => {
  const files = filesOf(PACK);
  const zip = zipSync(files);
  const forms = {
    pack: PACK,
    "pack 1": zip,
    "mine.zip": new File([zip], "mine.zip"),
    named: { name: "named", bytes: zip.slice().buffer },
    folder: { name: "folder", files },
    map: { name: "map", files: new Map(Object.entries(files).map(([path, bytes]) => [path, new Blob([bytes])])) },
  };
  for (const [name, form] of Object.entries(forms)) {
    const world = garden();
    const report = await world.loadResources([form]);
    assert.deepEqual([report.packs, report.problems, report.blocks], [[name], [], 11]);
    assert.equal(world.resources.report, report);
    assert.equal(await meshHash(world), native().gardenWithResources);
    world.free();
  }
});

test("workers mesh a pack's models as the world does", async () => {
  const world = garden({ workers: 1 });
  await world.loadResources([PACK]);
  assert.equal(await meshHash(world), native().gardenWithResources);
  world.free();
});

test("a mesh leads to the texels of its textures, in the array and in the atlas", async () => {
  const world = new World();
  world.setBlock(at(0, 0, 0), "bricks");
  await world.loadResources([PACK]);
  const { resources } = world;
  const { data } = PNG.sync.read(readFileSync(`${PACK}/assets/minecraft/textures/block/bricks.png`));
  const firstRow = new Uint8Array(data.subarray(0, 4 * 32));
  const rowAt = ({ width, height, levels }, x, y, layer = 0) =>
    levels[0].subarray(4 * ((layer * height + y) * width + x)).subarray(0, 4 * 32);

  world.update();
  const [{ opaque }] = world.takeMeshes({ atlas: resources.atlasRectangles() });
  const [corner, place] = resources.tiles().subarray(4 * opaque.textures[0]);
  assert.equal(place & 0xffff, 32);
  assert.deepEqual(rowAt(resources.image(), corner & 0xffff, corner >>> 16, place >>> 16), firstRow);
  const atlas = resources.image("atlas");
  const least = (part) => Math.min(...opaque.uvs.filter((_, index) => index % 2 === part));
  assert.deepEqual(rowAt(atlas, least(0) * atlas.width, least(1) * atlas.height), firstRow);
  assert.deepEqual(new Set(opaque.tintColours), new Set([65535]));

  const regions = resources.animate("array", 0, 4);
  assert.ok(regions.length >= 20 && regions.every(({ side, pixels }) => pixels.length === 4 * side * side));
  assert.deepEqual(resources.animate("atlas", 3, 35), []);
  world.free();
});

test("packed quads have their biomes' colours beside them", () => {
  const world = floor();
  world.fill(at(0, 0, 0), at(3, 0, 3), "grass_block");
  const extrasAtOrigin = () => {
    world.update();
    const meshes = world.takeMeshes({ packed: "plain" });
    return meshes.find(({ section }) => section.x === 0 && section.y === 0 && section.z === 0).extras;
  };
  assert.equal(extrasAtOrigin().length, 0);
  world.fillBiome(at(-16, -16, -16), at(15, 15, 15), "desert");
  const [red, green, blue] = world.getTint(at(1, 0, 1), "grass");
  assert.ok(extrasAtOrigin().includes(((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0));
  assert.deepEqual(world.blocks.offset("bamboo", at(0, 7, 0)), at(-0.25, 0, -0.25));
  world.free();
});

test("loads take effect in order, and one that fails changes nothing", async () => {
  const world = garden();
  const own = await meshHash(world);
  const broken = { name: "mine", files: { "assets/a/blockstates/b.json": "{" } };
  const [first, second] = await Promise.all([world.loadResources([PACK]), world.loadResources([PACK, broken])]);
  assert.equal(first.problems.length, 0);
  const [{ pack, file, cause }] = second.problems;
  assert.deepEqual([pack, file], ["mine", "assets/a/blockstates/b.json"]);
  assert.match(cause, /not valid JSON/);
  const { resources } = world;
  assert.equal(resources.report, second);

  await rejects(world.loadResources([new Uint8Array(40)]), "unsupported", /pack 1 is not a resource pack/);
  await rejects(world.loadResources([PACK, "nowhere.zip"]), "io", /pack 2.*nowhere/);
  for (const bad of [PACK, [7], [null], [{ file: {} }], [{ files: { "a.png": 7 } }], [{ files: {}, bytes: [] }]]) {
    await rejects(world.loadResources(bad), "invalid_argument");
  }
  refuses(() => resources.image("cube"), "invalid_argument");
  refuses(() => resources.animate("array", -1, 0), "invalid_argument");
  assert.equal(world.resources, resources);

  await world.loadResources([]);
  assert.equal(world.resources, null);
  assert.equal(await meshHash(world), own);
  refuses(() => resources.image(), "stale_id", /replaced or freed/);
  const late = world.loadResources([PACK]);
  world.free();
  await rejects(late, "stale_id");
});

test("an atlas with too few rectangles is refused before any mesh is taken", () => {
  const world = floor();
  world.update();
  refuses(() => world.takeMeshes({ atlas: [0, 0, 1, 1] }), "invalid_argument", /1 rectangles/);
  assert.equal(world.takeMeshes().length, 4);
  world.free();
});
