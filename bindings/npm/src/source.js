// Serves the source of a world: answers its requests from a storage, and a generator or a Java world,
// and has it commit even if no update comes.

import { sleepers } from "./callbacks.js";
import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { errorOf } from "./memory.js";
import { sectionArrays } from "./sections.js";
import { isPromise, run } from "./steps.js";
import { readStored, storageError } from "./storage.js";

/** @import { Wanted } from "./generated/internal-types.js" */
/** @import { OpenedWorld } from "./java/opened.js" */
/** @import { Owner } from "./owners.js" */
/** @import { Steps } from "./steps.js" */
/** @import { Block, Generate, SaveRecord, Storage, WorldOptions } from "./types/index.js" */

/** How long an edit waits for others to be committed with, and a failure for its next try, in ms. */
const COMMIT_DELAY = 200;
const RETRY_DELAY = 1000;
/** The events after which a page may be gone without further notice. */
const FAREWELLS = ["pagehide", "visibilitychange"];

/**
 * The source of each world that has one.
 * @type {WeakMap<object, Source>}
 */
export const sources = new WeakMap();
/**
 * The last commits of the world that was last freed on each storage, which the next one waits for.
 * @type {WeakMap<Storage, unknown>}
 */
const endings = new WeakMap();
let lastNumber = 0;

/**
 * @typedef {object} Parts
 * @property {Storage} storage
 * @property {Generate} [generate]
 * @property {OpenedWorld} [base] The source releases it.
 * @property {(error: VoxrtError) => void} [onError]
 */

export class Source {
  /** Whether a server has the world, which reports its failures as events. */
  isServed = false;
  /** The world, and the server that has it, each of which lets go once. */
  #holders = 1;
  #number = ++lastNumber;
  #parts;
  #world;
  #isFreed = false;
  /**
   * The requests that are being answered, and the commit among them.
   * @type {Set<Promise<void>>}
   */
  #pending = new Set();
  /** @type {Promise<void> | undefined} */
  #commit;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #hasWarned = false;
  #commitNow = () => this.#commitUnasked();

  /**
   * @param {Parts} parts
   * @param {(number: number) => Owner} makeWorld
   */
  constructor(parts, makeWorld) {
    this.#parts = parts;
    this.#world = makeWorld(this.#number);
    sleepers.set(this.#number, new WeakRef(this));
  }

  /**
   * Opens the world in a storage, or starts one there.
   * @param {Parts} parts
   * @param {WorldOptions} options
   * @param {number | bigint | undefined} seed
   * @returns {Promise<[Source, Owner]>}
   */
  static async open(parts, options, seed) {
    /** @type {Source | undefined} */
    let source;
    try {
      await endings.get(parts.storage);
      const records = [];
      for (const prefix of calls.openingPrefixes()) {
        records.push(await run(readStored(parts.storage, prefix)));
      }
      const found = records.flat();
      const javaFacts = (await parts.base?.facts()) ?? new Uint8Array();
      const base = { seed, hasGenerator: !!parts.generate, javaFacts };
      source = new Source(parts, (number) => calls.worldBeginOpening(options, base, found, number));
      source.serve();
      await source.#commit;
      calls.worldFinishOpening(source.#world);
      return [source, source.#world];
    } catch (error) {
      if (!source) parts.base?.release();
      await (source ? source.release() : parts.storage.close?.());
      throw storageError(error);
    }
  }

  /** Whether a request is being answered. */
  get isWaiting() {
    return this.#pending.size > 0;
  }

  /** Resolves when one more has been. */
  nextAnswer() {
    return Promise.race(this.#pending);
  }

  /**
   * Has the world load, commit and unload, for as long as answers come at once and there is time.
   * @param {number} budget In milliseconds.
   */
  work(budget, retries = true) {
    const deadline = performance.now() + budget;
    calls.worldStream(this.#world, budget, retries);
    while (this.serve(deadline) && performance.now() < deadline) {
      calls.worldStream(this.#world, Math.max(0, deadline - performance.now()), false);
    }
  }

  /** Starts on the world's requests, at least one, and says whether any was answered at once. */
  serve(deadline = Infinity) {
    let hasAnswered = false;
    do {
      const request = this.#isFreed ? undefined : calls.worldTakeRequest(this.#world);
      if (!request) break;
      hasAnswered = this.#start(request) || hasAnswered;
    } while (performance.now() < deadline);
    return hasAnswered && !this.#isFreed;
  }

  /** Gives the host the failures that it has not heard of: to its handler, or else by throwing. */
  report() {
    while (!this.#isFreed) {
      const failure = calls.worldTakeSourceError(this.#world);
      if (!failure) return;
      const error = errorOf(failure);
      if (!this.#parts.onError) throw error;
      this.#parts.onError(error);
    }
  }

  /**
   * Gives the host's handler, if it has one, a failure that a server has found.
   * @param {VoxrtError} error
   */
  tell(error) {
    this.#parts.onError?.(error);
  }

  /**
   * Commits every edit so far, or throws why it cannot.
   * @param {boolean} isAsked Whether the host waits for it. If not, it goes in small commits.
   * @returns {Steps<void>}
   */
  *flush(isAsked = true) {
    const world = this.#world;
    for (const mark = calls.worldEditMark(world); !calls.worldHasCommitted(world, mark); ) {
      calls.worldStartCommit(world, isAsked);
      // A commit is first in line, and the loads behind it can wait.
      if (!this.#commit) this.serve(0);
      yield this.#commit;
      if (this.#isFreed) return;
      const failure = calls.worldSaveFailure(world, isAsked);
      if (failure) throw errorOf(failure);
    }
  }

  /**
   * All that the world's own storage holds.
   * @returns {Steps<SaveRecord[]>}
   */
  readAll() {
    return readStored(this.#parts.storage, "");
  }

  /** @param {Storage} storage */
  isOn(storage) {
    return storage === this.#parts.storage;
  }

  /** Has what was just edited committed soon. It may not call the module. */
  wake(delay = COMMIT_DELAY) {
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(this.#commitNow, delay);
    for (const event of FAREWELLS) globalThis.addEventListener?.(event, this.#commitNow);
  }

  /** Keeps the world for a server, until that lets go too. */
  retain() {
    this.#holders++;
    this.isServed = true;
  }

  /** Lets go of the world. The last to do so commits what is left, and frees it. */
  release() {
    if (--this.#holders > 0) return undefined;
    const ending = run(this.#finish());
    endings.set(this.#parts.storage, ending);
    return ending;
  }

  /** @returns {Steps<void>} */
  *#finish() {
    try {
      yield* this.flush();
    } catch (error) {
      this.#warn("a world's last edits are lost", error);
    } finally {
      this.#isFreed = true;
      this.#sleep();
      sleepers.delete(this.#number);
      this.#world.free();
      this.#parts.base?.release();
    }
    try {
      yield this.#parts.storage.close?.();
    } catch (error) {
      this.#warn("a world's storage cannot be closed", error);
    }
  }

  #sleep() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const event of FAREWELLS) globalThis.removeEventListener?.(event, this.#commitNow);
  }

  async #commitUnasked() {
    this.#sleep();
    try {
      await run(this.flush(false));
      this.#hasWarned = false;
    } catch (error) {
      if (this.#isFreed) return;
      this.wake(RETRY_DELAY);
      // In Node, a storage that keeps failing must not keep the process alive.
      this.#timer?.unref?.();
      if (this.isServed) return;
      if (this.#parts.onError) this.report();
      else if (!this.#hasWarned) this.#warn("a world cannot be saved", error);
      this.#hasWarned = true;
    }
  }

  /** @type {(what: string, cause: unknown) => void} */
  #warn(what, cause) {
    const error = storageError(cause);
    if (this.#parts.onError) this.#parts.onError(error);
    else console.error(`voxrt: ${what}: ${error.message}`);
  }

  /**
   * Starts on a request, and says whether it has been answered at once.
   * @param {Owner} request
   */
  #start(request) {
    const wanted = calls.requestTakeWanted(request);
    const answering = run(this.#answer(request, wanted));
    if (!isPromise(answering)) return true;
    const pending = answering.finally(() => {
      this.#pending.delete(pending);
      if (this.#commit === pending) this.#commit = undefined;
    });
    this.#pending.add(pending);
    if (wanted.type === "commit") this.#commit = pending;
    return false;
  }

  /** @type {(request: Owner, wanted: Wanted) => Steps<void>} */
  *#answer(request, wanted) {
    try {
      const isCommit = wanted.type === "commit";
      const found = yield* isCommit ? this.#store(request, wanted) : this.#load(request, wanted);
      const { base } = this.#parts;
      const ofBase = isCommit || !base || this.#isFreed ? [] : yield* base.records(wanted.column);
      if (!this.#isFreed) calls.worldAnswer(this.#world, request, found, ofBase);
    } catch (cause) {
      const { message, code } = storageError(cause);
      if (!this.#isFreed) calls.worldFail(this.#world, request, message, code === "refused");
    } finally {
      request.free();
    }
  }

  /** @type {(request: Owner, commit: Wanted & { type: "commit" }) => Steps<SaveRecord[]>} */
  *#store(request, { guardKey, puts, deletes }) {
    const { storage } = this.#parts;
    const guard = yield storage.get(guardKey);
    calls.requestCheck(request, guard ? [{ key: guardKey, value: guard }] : []);
    yield storage.commit({ puts, deletes });
    return [];
  }

  /** @type {(request: Owner, load: Wanted & { type: "load" }) => Steps<SaveRecord[]>} */
  *#load(request, { prefix, column, start, end }) {
    const { storage, generate } = this.#parts;
    const records = yield* readStored(storage, prefix, (key) => calls.requestNeeds(request, key));
    if (!generate || this.#isFreed) return records;
    const sections = check.list("what `generate` gives", yield generate(column, start, end));
    /** @param {Block} block */
    const idOf = (block) =>
      typeof block === "string" ? calls.worldResolveBlock(this.#world, block) : block;
    for (const data of this.#isFreed ? [] : sections.slice(0, end - start)) {
      calls.requestAddSection(request, sectionArrays(data, idOf));
    }
    return records;
  }
}
