// Java worlds that are read on demand: as imports, as a base under edits, and to be relit.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { BlockTable, Client, init, JavaReader, MemoryStorage, Server, World } from "voxrt";
import { launch, newPage, serve, skip } from "./browser.js";
import { folderOf, region, regionOfLargeChunks, smallWorld, within } from "./java-worlds.js";
import { at, nameAt, refuses, SlowStorage } from "./support.js";

await init();

const asMap = (files) => new Map(Object.entries(files));
const areaAt = (x, z) => ({ min: at(x, 0, z), max: at(x, 0, z) });

/** A blob that counts the bytes that are read of it, and fails while it has trouble. */
class WatchedBlob extends Blob {
  bytesRead = 0;
  trouble;

  slice(start, end) {
    const part = super.slice(start, end);
    this.bytesRead += part.size;
    return this.trouble ? { arrayBuffer: () => Promise.reject(new Error(this.trouble)) } : part;
  }
}

async function viewed(options, position) {
  const world = await World.open({ meshing: false, ...options });
  world.addViewer(position ?? world.spawn, { radius: 2 });
  await world.settle();
  return world;
}

test("a world is the same from every kind of source", async (t) => {
  const files = within("My World", smallWorld());
  const zip = zipSync(files);
  const folder = folderOf(t, { ...files, "world.zip": zip });
  const picked = Object.entries(files).map(([path, bytes]) =>
    Object.assign(new File([bytes], path.split("/").pop()), { webkitRelativePath: path }),
  );
  const paths = ["My World", "My World/level.dat", "world.zip"].map((name) => join(folder, name));
  for (const source of [
    ...paths,
    pathToFileURL(paths[0]),
    zip,
    new Blob([zip]),
    picked,
    asMap(files),
  ]) {
    const reader = await JavaReader.open(source);
    assert.match(reader.identity, /^7\//);
    assert.deepEqual(
      reader.areas().map(({ min }) => min.x),
      [0, 512],
    );
    for (const given of [source, reader]) {
      const world = new World();
      assert.equal((await world.import(given)).sections, 36);
      assert.equal(nameAt(world, at(512, 3, 0)), "glowstone");
      await world.import(given, { dimension: "nether" });
      assert.equal(nameAt(world, at(0, 3, 0)), "netherrack");
    }
    reader.free();
  }
});

test("a path finds the folders that Bukkit keeps beside a world", async (t) => {
  const nether = region([0, 0], { block: "basalt" });
  const files = { ...within("world", smallWorld()), "world_nether/DIM-1/region/r.0.0.mca": nether };
  const world = new World();
  await world.import(join(folderOf(t, files), "world"), { dimension: "nether" });
  assert.equal(nameAt(world, at(0, 0, 0)), "basalt[axis=y]");
});

test("an import reports damage and unknown blocks, and an area cuts the world", async () => {
  const files = { ...smallWorld(), "region/r.0.1.mca": region([0, 1], { block: "no_such" }) };
  files["region/r.1.0.mca"].fill(9, 8200, 8300);
  const { skipped, unknownBlocks } = await new World().import(asMap(files));
  assert.deepEqual(unknownBlocks, ["no_such"]);
  assert.deepEqual(
    skipped.map(({ chunk, file }) => [chunk, file]),
    [[{ x: 32, z: 0 }, "r.1.0.mca"]],
  );

  const bare = new World({ blocks: new BlockTable({ builtin: false }) });
  const report = await bare.import(files["region/r.0.0.mca"]);
  assert.deepEqual(report.unknownBlocks, ["stone"]);

  const cut = new World();
  await cut.import(new Blob([files["region/r.0.0.mca"]]), { area: areaAt(0, 0) });
  assert.deepEqual([nameAt(cut, at(0, 0, 0)), nameAt(cut, at(16, 0, 0))], ["stone", "<unknown>"]);
});

test("a memory limit stops an import before the rest is read", async () => {
  const blobs = Array.from({ length: 40 }, () => new WatchedBlob([region([0, 0], { side: 8 })]));
  const files = new Map(blobs.map((blob, x) => [`r.${x}.0.mca`, blob]));
  const refusal = { code: "too_large", message: /20000 bytes.*area/ };
  await assert.rejects(new World().import(files, { memoryLimit: 20_000 }), refusal);
  const small = new World({ memoryLimit: 50_000 });
  await assert.rejects(small.import(files), { code: "memory_limit", message: /50000 bytes.*area/ });
  assert.deepEqual([small.sections(), blobs.at(-1).bytesRead], [[], 0]);
});

test("each byte is fetched once, and a view fetches only what it needs", async () => {
  const wide = region([0, 0], { side: 16, stride: 8 });
  const blobs = Array.from({ length: 12 }, () => new WatchedBlob([wide]));
  const files = new Map(blobs.map((blob, x) => [`r.${3 * x}.0.mca`, blob]));
  const base = await JavaReader.open(files);
  const world = await viewed({ base }, at(3 * 512 + 8, 20, 8));
  assert.equal(nameAt(world, at(3 * 512, 0, 0)), "stone");
  assert.ok(blobs[1].bytesRead < wide.length / 2);
  assert.ok(blobs.slice(2).every((blob) => blob.bytesRead === 0));
  // They are more than the cache holds.
  assert.equal((await new World().import(base)).sections, 12 * 512);
  assert.ok(blobs.every((blob) => blob.bytesRead === wide.length));
});

test("a region that needs hundreds of other files is not begun anew for each", async () => {
  let opened = 0;
  class CountedBlob extends Blob {
    get size() {
      opened++;
      return super.size;
    }
  }
  const files = Object.entries(regionOfLargeChunks(20));
  const report = await new World().import(
    new Map(files.map(([path, bytes]) => [path, new CountedBlob([bytes])])),
  );
  assert.deepEqual([report.sections, report.skipped], [800, []]);
  assert.ok(opened < 100 * files.length, `the size of a file was asked for ${opened} times`);
});

test("edits lie over a base, and are there when it is opened again", async (t) => {
  const storage = new SlowStorage();
  const base = await JavaReader.open(new Blob([zipSync(smallWorld())]));
  const opening = viewed({ storage, base });
  base.free();
  const world = await opening;
  assert.deepEqual(world.spawn, at(24.5, 16, 24.5));
  world.setBlock(at(24, 15, 24), "gold_block");
  await world.close();
  assert.deepEqual(
    [...new Set(storage.written.filter((key) => /^column/.test(key)))],
    ["column/1,1/0"],
  );

  const moved = await JavaReader.open(folderOf(t, smallWorld()));
  const again = await viewed({ storage, base: moved });
  assert.deepEqual(
    [24, 8].map((x) => nameAt(again, at(x, 15, 24))),
    ["gold_block", "stone"],
  );
  await again.close();

  const other = await JavaReader.open(asMap(smallWorld(8)));
  await assert.rejects(World.open({ storage, base: other }), { message: /seed/ });
  await assert.rejects(World.open({ storage }), { message: /Java world/ });
  await assert.rejects(World.open({ base: other, seed: 1 }), { code: "invalid_argument" });
  await assert.rejects(World.open({ base: {} }), { code: "invalid_argument" });
  await assert.rejects(World.open({ base }), { code: "stale_id" });
  refuses(() => base.areas(), "stale_id");
  base.free();
});

test("a file that cannot be read is an error, and its chunks load once it can be", async () => {
  const far = new WatchedBlob([region([1, 0])]);
  far.trouble = "the stick is gone";
  const base = await JavaReader.open(asMap({ ...smallWorld(), "region/r.1.0.mca": far }));
  const refusal = { code: "io", message: /r\.1\.0\.mca: the stick is gone/ };
  await assert.rejects(new World().import(base), refusal);
  const world = await World.open({ base, meshing: false, onError: (error) => errors.push(error) });
  const errors = [];
  world.addViewer(at(520, 20, 8), { radius: 2 });
  await world.settle();
  assert.match(errors[0].message, refusal.message);
  far.trouble = undefined;
  await world.settle();
  assert.equal(nameAt(world, at(520, 0, 8)), "stone");
});

test("what is no Java world is refused in words", async (t) => {
  const folder = folderOf(t, { "notes.txt": "No world." });
  const refusals = [
    [folder, "unsupported", /not a Java world/],
    [join(folder, "absent"), "io", /absent.*no such file/],
    [zipSync({ "pack.mcmeta": new Uint8Array(1) }), "unsupported", /resource pack/],
    [zipSync(smallWorld()).subarray(0, 500), "damaged", /zip/],
    [asMap({ "level.dat": [1], "db/CURRENT": [1] }), "unsupported", /Bedrock/],
    ["https://example.invalid/world.zip", "invalid_argument", /fetched/],
    [[], "invalid_argument", /source/],
    [7, "invalid_argument", /source/],
  ];
  for (const [source, code, message] of refusals) {
    await assert.rejects(JavaReader.open(source), { code, message });
  }
});

test("a server streams a base to its client", async () => {
  const server = new Server();
  const base = await JavaReader.open(asMap(smallWorld()));
  server.addWorld("home", await World.open({ base, storage: new MemoryStorage() }));
  base.free();
  const [client, id] = [new Client({ name: "Ada", view: { radius: 2 } }), server.connect()];
  client.connect();
  for (let tick = 0; tick < 200 && client.prediction !== "predicted"; tick++) {
    client.tick({});
    for (const message of client.takeOutgoing()) server.receive(id, message);
    server.tick();
    for (const message of server.takeOutgoing(id)) client.receive(message);
    await new Promise(setImmediate);
  }
  assert.equal(nameAt(client.world, at(24, 15, 24)), "stone");
  server.free();
});

test("relight lists what differs, and hands over the files that repair it", async (t) => {
  const folder = folderOf(t, smallWorld());
  const reader = await JavaReader.open(folder);
  const told = [];
  const found = await reader.relight({ list: 1, progress: ({ done }) => told.push(done) });
  assert.deepEqual([found.comparableChunks, found.writtenChunks, told], [2, 0, [0, 1, 2]]);
  assert.deepEqual(found.mismatches, [
    { cell: at(528, 0, 16), kind: "block", stored: 0, ours: 15 },
  ]);
  assert.equal((await reader.relight({ area: areaAt(0, 0) })).chunks, 1);
  const fetched = await JavaReader.open(asMap(smallWorld()));
  assert.deepEqual(await fetched.relight({ list: 1 }), found);

  const onFile = async ({ path, bytes }) => writeFileSync(path, bytes);
  assert.ok((await reader.relight({ onFile })).writtenChunks >= 9);
  assert.equal((await reader.relight()).block.mismatches, 0);
  await assert.rejects(fetched.relight({ onFile: () => assert.fail("full") }), /full/);
  await assert.rejects(reader.relight({ area: areaAt(0.5, 0) }), { code: "invalid_argument" });
});

test("in Chromium: a zip, picked files, a dropped folder and a handle", { skip }, async (t) => {
  const files = within("My World", smallWorld());
  const folder = folderOf(t, { ...files, "world.zip": zipSync(files) });
  const [browser, site] = await Promise.all([launch(), serve(import.meta.dirname)]);
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await newPage(browser);
  const body = `<input id="zip" type="file"><input id="folder" type="file" webkitdirectory>`;
  await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(site.url);
  await page.setInputFiles("#zip", join(folder, "world.zip"));
  await page.setInputFiles("#folder", join(folder, "My World"));
  await page.evaluate(() => {
    addEventListener("dragover", (event) => event.preventDefault());
    globalThis.dropped = new Promise((resolve) =>
      addEventListener("drop", (event) => {
        event.preventDefault();
        resolve(event.dataTransfer.items[0].webkitGetAsEntry());
      }),
    );
  });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(folder, "My World")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }

  const found = await page.evaluate(async () => {
    const { init, JavaReader, World } = await import("/node_modules/voxrt/src/index.js");
    await init();
    const top = await navigator.storage.getDirectory();
    const store = async (path, bytes) => {
      const parts = path.split("/");
      let inner = top;
      for (const part of parts.slice(0, -1))
        inner = await inner.getDirectoryHandle(part, { create: true });
      const writable = await (
        await inner.getFileHandle(parts.at(-1), { create: true })
      ).createWritable();
      await writable.write(bytes);
      await writable.close();
    };
    const [zip, picked] = ["#zip", "#folder"].map((id) => document.querySelector(id).files);
    for (const file of picked) await store(file.webkitRelativePath, file);
    const handle = await top.getDirectoryHandle("My World");

    const cell = { x: 24, y: 15, z: 24 };
    const play = async (source) => {
      const base = await JavaReader.open(source);
      const world = await World.open({ base });
      world.addViewer(world.spawn, { radius: 2 });
      await world.settle();
      const before = world.blocks.name(world.setBlock(cell, "gold_block"));
      return { before, spawn: world.spawn.x, files: (await base.writeEdits(world)).files };
    };
    const played = [];
    for (const source of [zip[0], picked, await dropped, handle]) played.push(await play(source));
    for (const { path, bytes } of played.at(-1).files) await store(path, bytes);
    played.push(await play(handle));
    return played.map(({ before, spawn, files }) => [
      before,
      spawn,
      ...files.map(({ path }) => path),
    ]);
  });
  const edited = ["stone", 24.5, "My World/region/r.0.0.mca"];
  const zipped = ["stone", 24.5, `world.zip/${edited[2]}`];
  assert.deepEqual(found, [zipped, edited, edited, edited, ["gold_block", 24.5]]);
  assert.deepEqual(page.errors, []);
});
