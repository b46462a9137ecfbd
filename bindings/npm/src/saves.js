// Copying a whole world: into records, or into a storage that is not its source.

import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { isPromise, run } from "./steps.js";
import { readStored, storageError } from "./storage.js";

/** @import { Source } from "./source.js" */
/** @import { SaveRecord, Storage } from "./types/index.js" */

/** @type {(world: object, source?: Source) => SaveRecord[]} */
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
  return calls.worldSaveRecords(world, own);
}

/**
 * @param {object} world It may be freed while this waits.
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
    const commit = calls.worldPlanSave(world, own, other);
    if (commit.puts.length) await storage.commit(commit);
  } catch (error) {
    throw storageError(error);
  } finally {
    await storage.close?.();
  }
}
