// What the module calls in the middle of a call of its own: hooks, and the note that a world has
// been edited. Addresses come as signed numbers, and ids as BigInts.

import * as check from "./check.js";
import * as calls from "./generated/calls.js";
import * as values from "./generated/values.js";
import * as memory from "./memory.js";
import { Owner } from "./owners.js";
import { isPromise } from "./steps.js";

/**
 * The source of each world that has one, by its number. A world that has nothing to save can be
 * collected as garbage.
 * @type {Map<number, WeakRef<{ wake(): void }>>}
 */
export const sleepers = new Map();

/** @param {number} number */
export function wake(number) {
  sleepers.get(number)?.deref()?.wake();
}

/**
 * The hooks of the call that is running, and the errors that they have thrown.
 * @type {{ hooks: Record<string, Function | undefined>, errors: unknown[] }}
 */
let running = { hooks: {}, errors: [] };

/**
 * Makes a call that may ask hooks. What one of them throws is thrown once the call is over.
 * @template T
 * @param {Record<string, Function | undefined>} hooks
 * @param {() => T} call
 */
export function withHooks(hooks, call) {
  /** @type {unknown[]} */
  const errors = [];
  running = { hooks, errors };
  try {
    const result = call();
    if (errors.length) throw errors[0];
    return result;
  } finally {
    running = { hooks: {}, errors: [] };
  }
}

/**
 * Runs a hook. No error may unwind through the module, so one that throws gives `refusal`.
 * @template T
 * @param {T} refusal
 * @param {(hooks: any) => T} ask
 */
function guarded(refusal, ask) {
  memory.refresh();
  memory.noteHook(true);
  try {
    return ask(running.hooks);
  } catch (error) {
    running.errors.push(error);
    return refusal;
  } finally {
    memory.noteHook(false);
  }
}

/** @type {(userdata: number, joiner: number) => number} */
export function admit(_, joiner) {
  const reason = guarded("the server failed", (hooks) =>
    check.text("a refusal", hooks.admit(values.readJoiner(joiner >>> 0)) ?? ""),
  );
  return reason ? memory.placeText(reason) : 0;
}

/** @type {(userdata: number, client: bigint, world: bigint, deed: number) => boolean} */
export function allow(_, client, world, deed) {
  return guarded(false, (hooks) => {
    const question = { client: Number(client), world: Number(world) };
    const verdict = hooks.allow({ ...question, deed: values.readDeed(deed >>> 0) });
    if (typeof verdict === "boolean") return verdict;
    return check.refuse("what the hook `allow` gives", "true or false", verdict);
  });
}

/** @type {(userdata: number, client: bigint, world: number, body: number, events: number) => void} */
export function afterStep(_, client, world, body, events) {
  const lentWorld = new Owner("vxr_world", world >>> 0);
  guarded(undefined, (hooks) => {
    const state = values.readBodyState(body >>> 0);
    const changes = hooks.afterStep({
      client: Number(client),
      state,
      events: values.readStepEvents(events >>> 0),
      getBlock: (/** @type {any} */ cell) => blockIn(lentWorld, cell),
    });
    if (isPromise(changes)) check.refuse("what the hook `afterStep` gives", "changes", changes);
    if (!changes) return;
    try {
      values.writeBodyState(body >>> 0, "a body", changes);
    } catch (error) {
      values.writeBodyState(body >>> 0, "a body", state);
      throw error;
    }
  });
  lentWorld.address = 0;
}

/**
 * The one call that a hook may make.
 * @type {(lentWorld: Owner, cell: any) => number}
 */
function blockIn(lentWorld, cell) {
  if (!lentWorld.address) return calls.worldGetBlock(lentWorld, cell);
  const checked = check.point("cell", cell);
  memory.noteHook(false);
  try {
    return calls.worldGetBlock(lentWorld, checked);
  } finally {
    memory.noteHook(true);
  }
}

/** @type {(userdata: number, attempt: number) => number} */
export function attempt(_, attempt) {
  return guarded(values.namesVerdict.indexOf("cancel"), (hooks) => {
    const verdict = hooks.attempt(values.readAttempt(attempt >>> 0));
    return check.choice("a verdict", verdict ?? "allow", values.namesVerdict);
  });
}

/** @type {(userdata: number, step: number) => boolean} */
export function mining(_, step) {
  return guarded(false, (hooks) => {
    const verdict = hooks.mining(values.readMiningStep(step >>> 0));
    return check.flag("what the hook `mining` gives", verdict, true);
  });
}
