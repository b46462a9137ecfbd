// Copying a whole world: into records, or into a storage that is not its source.

import { VoxrtError } from "./error.js";
import { rawRecords, readRecords } from "./records.js";
import { isPromise, run } from "./steps.js";
import { readStored, storageError } from "./storage.js";
import { borrowing } from "./wasm.js";

/** @import { RawWorld } from "../wasm/voxrt.js" */
/** @import { Source } from "./source.js" */
/** @import { SaveRecord, Storage } from "./types/index.js" */

/** @type {(world: RawWorld, source?: Source) => SaveRecord[]} */
export function saveAsRecords(world, source) {
  let own;
  try {
    own = source ? run(source.readAll()) : [];
  } catch (error) {
    throw storageError(error);
  }
  if (isPromise(own)) {
    own.then(undefined, () => {});
    const why = "this world's storage answers with promises: await world.save(storage) instead";
    throw new VoxrtError("invalid_argument", why);
  }
  return readRecords(world.save_records(rawRecords(own)));
}

/**
 * @param {() => RawWorld} world It may be freed while this waits.
 * @param {Source | undefined} source
 * @param {Storage} storage
 */
export async function saveInto(world, source, storage) {
  if (source?.isOn(storage)) return run(source.flush());
  try {
    // If the world's own storage fails, the copy still gets the edits.
    if (source) await (async () => run(source.flush()))().catch(() => {});
    const own = source ? await run(source.readAll()) : [];
    const other = await run(readStored(storage, ""));
    const commit = borrowing(world().plan_save(rawRecords(own), rawRecords(other)), (plan) => ({
      puts: readRecords(plan.take_puts()),
      deletes: plan.take_deletes(),
    }));
    if (commit.puts.length) await storage.commit(commit);
  } catch (error) {
    throw storageError(error);
  } finally {
    await storage.close?.();
  }
}
