// Runs a world's jobs in workers. A worker that fails is dropped, and its jobs are taken back.

import { borrowing, instance, wasm } from "./wasm.js";

/** @import { RawJob, RawWorld } from "../wasm/voxrt.js" */

/** The jobs that a worker holds at once, so that it has the next while its answer travels. */
const DEPTH = 3;

/**
 * @typedef {object} Hired
 * @property {any} worker Of the web, or of Node.
 * @property {number[]} tickets Its jobs, in the order in which it answers.
 * @property {Uint8Array[]} unsent The last of them, which go in one message.
 * @property {number} memory The size of its WebAssembly memory: 0 until it has started.
 */

/**
 * @param {(message: any) => void} hear
 * @param {() => void} fail
 */
function spawn(hear, fail) {
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (threads && typeof Worker === "undefined") {
    // Spelt so that bundlers do not take it for a second file to copy.
    const here = import.meta.url;
    const worker = new threads.Worker(new URL("./worker.js", here), { execArgv: [] });
    return worker.on("message", hear).on("error", fail).on("exit", fail);
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onmessageerror = fail;
  worker.onerror = (event) => {
    event.preventDefault();
    fail();
  };
  return worker;
}

export class Pool {
  /** @type {Hired[]} */
  hands = [];
  /** @type {{ hand: Hired, result: Uint8Array }[]} */
  #answers = [];
  /** The buffers of jobs that are done. @type {ArrayBuffer[]} */
  #spares = [];
  /** @type {(() => void)[]} */
  #waiting = [];
  #runner = new (wasm().RawRunner)();
  #world;

  /**
   * @param {RawWorld} world
   * @param {number} count
   */
  constructor(world, count) {
    this.#world = world;
    try {
      while (this.hands.length < count) this.#hire();
    } catch {
      // Where workers are forbidden, the work stays on this thread.
    }
  }

  /** Whether any worker has started. Until then the work stays on this thread. */
  get isReady() {
    return this.hands.some((hand) => hand.memory > 0);
  }

  get jobs() {
    return this.hands.reduce((jobs, hand) => jobs + hand.tickets.length, 0);
  }

  #hire() {
    /** @type {Hired} */
    const hand = {
      worker: spawn(
        (message) => this.#hear(hand, message),
        () => this.#dismiss(hand),
      ),
      tickets: [],
      unsent: [],
      memory: 0,
    };
    this.hands.push(hand);
    hand.worker.postMessage(instance().module);
    // In Node, a worker with no job must not keep the process alive.
    hand.worker.unref?.();
  }

  /** @type {(hand: Hired, message: { results?: Uint8Array[], spares?: ArrayBuffer[], memory: number, failure?: string }) => void} */
  #hear(hand, { results = [], spares = [], memory, failure }) {
    if (failure || !this.hands.includes(hand)) {
      this.#dismiss(hand);
      return;
    }
    hand.memory = memory;
    this.#spares.push(...spares);
    for (const result of results) this.#answers.push({ hand, result });
    if (this.#answers.filter((answer) => answer.hand === hand).length === hand.tickets.length) {
      hand.worker.unref?.();
    }
    this.#wake();
  }

  /** @param {Hired} hand */
  #dismiss(hand) {
    this.hands = this.hands.filter((other) => other !== hand);
    this.#answers = this.#answers.filter((answer) => answer.hand !== hand);
    hand.worker.terminate();
    for (const ticket of hand.tickets.splice(0)) this.#world.cancel_job(ticket);
    this.#wake();
  }

  #wake() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /**
   * Resolves when there is something for `exchange` to take in.
   * @returns {Promise<void>}
   */
  answer() {
    return new Promise((resolve) =>
      this.#answers.length ? resolve() : this.#waiting.push(resolve),
    );
  }

  /**
   * Takes in results and hands out jobs. The jobs of a small edit are done here and now.
   * @param {number} budget In milliseconds. It always does something.
   * @returns {boolean} Whether it did all that it could.
   */
  exchange(budget) {
    const deadline = performance.now() + budget;
    try {
      while (this.#advance()) if (performance.now() >= deadline) return false;
      return true;
    } finally {
      for (const { worker, unsent } of this.hands.filter((hand) => hand.unsent.length)) {
        const buffers = unsent.map(({ buffer }) => buffer);
        worker.ref?.();
        worker.postMessage(unsent.splice(0), buffers);
      }
    }
  }

  /** Takes in one result and hands out one job, and says whether there may be more to do. */
  #advance() {
    const answer = this.#answers.shift();
    if (answer) {
      answer.hand.tickets.shift();
      this.#world.finish_job(answer.result);
    }
    const free = this.hands.filter((hand) => hand.memory > 0 && hand.tickets.length < DEPTH);
    const [hand] = free.sort((a, b) => a.tickets.length - b.tickets.length);
    const job = this.#world.take_job(!hand);
    return (job && borrowing(job, () => this.#place(job, hand))) || this.#answers.length > 0;
  }

  /** @type {(job: RawJob, hand?: Hired) => boolean} */
  #place(job, hand) {
    if (job.is_urgent()) {
      this.#world.run_job(job, this.#runner);
    } else if (hand) {
      hand.tickets.push(job.ticket());
      hand.unsent.push(job.to_buffer(this.#spares.shift()));
    } else {
      return !this.#world.cancel_job(job.ticket());
    }
    return true;
  }

  close() {
    for (const hand of this.hands) this.#dismiss(hand);
    this.#runner.free();
  }
}
