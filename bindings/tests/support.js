import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { MemoryStorage, VoxrtError, World } from "voxrt";

export const at = (x, y, z) => ({ x, y, z });

export const nameAt = (world, cell) => world.blocks.name(world.getBlock(cell));

/** What the native build computed, from `examples/native.rs`. */
export const native = () => JSON.parse(readFileSync(process.env.VOXRT_NATIVE, "utf8"));

export const NO_PARITY = "the game's data is not in ../shared/parity";

/** A lit floor of stone under y = 0. */
export function floor(options) {
  const world = new World(options);
  world.fill(at(-16, -2, -16), at(15, -1, 15), "stone");
  return world;
}

export function refuses(call, code, words = /./) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof VoxrtError, error.stack);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, words);
    return true;
  });
}

/** The `mesh_hash` of a world from which no mesh has been taken. */
export async function meshHash(world) {
  const digests = new Map();
  for (let status; status !== "done"; ) {
    status = await world.settle();
    for (const { section, digest } of world.takeMeshes({ packed: "plain" })) {
      digests.set(JSON.stringify(section), digest);
    }
  }
  const sum = [...digests.values()].reduce((all, digest) => all + digest, 0n);
  return BigInt.asUintN(64, sum).toString(16).padStart(16, "0");
}

/** A storage that answers with promises, out of order. Its commits can be held up, or fail. */
export class SlowStorage {
  records = new MemoryStorage();
  written = [];
  gate;
  trouble;
  #calls = 0;

  #later(value) {
    return new Promise((resolve) => setTimeout(resolve, (this.#calls++ * 7) % 3, value));
  }

  get(key) {
    return this.#later(this.records.get(key));
  }

  list(prefix) {
    return this.#later(this.records.list(prefix));
  }

  async commit(commit) {
    await this.#later(this.gate);
    if (this.trouble) throw new Error(this.trouble);
    this.written.push(...commit.puts.map(({ key }) => key));
    this.records.commit(commit);
  }
}
