// Using up WebAssembly's memory, which no other test in the same process could bear.

import assert from "node:assert/strict";
import test from "node:test";
import { BlockTable, init, World } from "voxrt";
import { at, refuses } from "./support.js";

test("when memory ends, each call that needs more is refused, and the worlds go on", async () => {
  await init();
  const first = new World();
  first.setBlock(at(0, 0, 0), "torch");
  // Many small worlds, and then the rest of the memory in large pieces.
  const kept = Array.from({ length: 2000 }, () => new World());
  refuses(() => {
    for (;;) kept.push(new BlockTable());
  }, "memory_limit");
  refuses(() => new World(), "memory_limit");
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
