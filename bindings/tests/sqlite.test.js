// The example storage for Node, on files that the native library writes and reads too.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { init, World } from "voxrt";
import { SqliteStorage } from "../../examples/node/sqlite-storage.js";
import { at, nameAt } from "./support.js";

await init();

const folder = mkdtempSync(join(tmpdir(), "voxrt-"));
after(() => rmSync(folder, { recursive: true }));

async function opened(path, cell, options) {
  const world = await World.open({ storage: new SqliteStorage(path), meshing: false, ...options });
  world.addViewer(cell, { radius: 2 });
  await world.settle();
  return world;
}

/** The reference server on a save, once it listens or has said why it cannot. */
async function nativeServer(path) {
  const options = ["--port", "0", "--data", folder, "--world", `home=${path}`];
  const child = spawn(process.env.VOXRT_SERVER, options, { stdio: ["ignore", "pipe", "pipe"] });
  const [closed, log] = [once(child, "close"), []];
  child.stderr.on("data", (part) => log.push(part));
  await Promise.race([once(child.stdout, "data"), closed]);
  const stop = async () => {
    child.kill();
    await closed;
    return log.join("");
  };
  return { isListening: child.exitCode === null, stop };
}

test("it opens a save of 0.1.0, and the native library opens what it has made of it", async () => {
  const [path, lamp] = [join(folder, "old.voxrt"), at(-10, 300, 40)];
  copyFileSync(join(import.meta.dirname, "../../releases/0.1.0/world.voxrt"), path);
  const world = await opened(path, lamp);
  assert.deepEqual([world.seed, nameAt(world, at(-16, 245, 47))], [7n, "mod:ore[rich=true]"]);
  world.setBlock(lamp, "glowstone");
  world.fill(at(-16, 240, 32), at(-1, 255, 47), "air");
  await world.close();
  assert.equal(readFileSync(path)[63], 2);

  const server = await nativeServer(path);
  assert.ok(server.isListening);
  await assert.rejects(opened(path, lamp), { message: /another program has it open/ });
  await server.stop();
  const again = await opened(path, lamp);
  assert.deepEqual([nameAt(again, lamp), nameAt(again, at(-16, 245, 47))], ["glowstone", "air"]);
  await again.close();
});

test("a save that it makes keeps the native library out until it is closed", async () => {
  const [path, backup] = [join(folder, "new.voxrt"), join(folder, "backup.voxrt")];
  const world = await opened(path, at(0, 0, 0), { seed: 3 });
  world.setBlock(at(0, 0, 0), "glass");
  await world.save(new SqliteStorage(backup));
  assert.match(await (await nativeServer(path)).stop(), /another program has it open/);
  await world.close();
  for (const save of [path, backup]) {
    const server = await nativeServer(save);
    assert.ok(server.isListening, await server.stop());
  }
});

test("a file that is no save is refused, and stays as it is", async () => {
  const [path, text] = [join(folder, "list.voxrt"), "a shopping list, and no database at all"];
  writeFileSync(path, text);
  await assert.rejects(opened(path, at(0, 0, 0)), { code: "io", message: /cannot use the save/ });
  assert.equal(readFileSync(path, "utf8"), text);
});
