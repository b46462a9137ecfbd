// Using up WebAssembly's memory, which no other test in the same process could bear.

import assert from "node:assert/strict";
import test from "node:test";
import { setFlagsFromString } from "node:v8";
import { init, World } from "voxrt";
import { at, refuses } from "./support.js";

test("when memory ends, each call that needs more is refused, and the worlds go on", async () => {
  // Empty worlds are so small that 4 GiB of them would take minutes. A page is 64 KiB.
  setFlagsFromString("--wasm-max-mem-pages=2048");
  await init();
  const first = new World();
  first.setBlock(at(0, 0, 0), "torch");
  const kept = [];
  refuses(() => {
    for (;;) kept.push(new World());
  }, "memory_limit");
  assert.ok(kept.length > 1000);
  refuses(() => first.readBlocks(at(0, 0, 0), at(399, 399, 399)), "memory_limit");
  refuses(() => first.fill(at(0, 9, 0), at(20_000, 9, 20_000), "stone"), "memory_limit");
  refuses(
    () => first.writeBlocks(at(0, 0, 0), at(255, 255, 255), new Uint32Array(2 ** 24)),
    "memory_limit",
  );
  for (const each of kept) each.free();
  assert.equal(first.update(), "done");
  assert.equal(first.getLight(at(2, 0, 0)).block, 12);
});
