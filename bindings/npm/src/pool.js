// Runs a world's jobs in workers. A worker that fails is dropped, and its jobs are taken back.

import { takeBytes } from "./bytes.js";
import * as calls from "./generated/calls.js";
import { borrowing, wasCurrent } from "./owners.js";
import { instance } from "./wasm.js";

/** @import { Owner } from "./owners.js" */

/** The jobs that a worker holds at once, so that it has the next while its answer travels. */
const DEPTH = 3;

/**
 * @typedef {object} PoolWorker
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
  // wasm.js explains the detour through "voxrt/".
  const worker = new Worker(new URL("voxrt/../worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onmessageerror = fail;
  worker.onerror = (event) => {
    event.preventDefault();
    fail();
  };
  return worker;
}

export class Pool {
  /** @type {PoolWorker[]} */
  members = [];
  /** @type {{ member: PoolWorker, result: Uint8Array }[]} */
  #answers = [];
  /** The buffers of jobs that are done. @type {ArrayBuffer[]} */
  #spares = [];
  /** @type {(() => void)[]} */
  #waiting = [];
  #runner = calls.runnerNew().collectable();
  #world;

  /**
   * @param {Owner} world
   * @param {number} count
   */
  constructor(world, count) {
    this.#world = world;
    try {
      while (this.members.length < count) this.#start();
    } catch {
      // Where workers are forbidden, the work stays on this thread.
    }
  }

  /** Whether any worker has started. Until then the work stays on this thread. */
  get isReady() {
    return this.members.some((member) => member.memory > 0);
  }

  get jobs() {
    return this.members.reduce((jobs, member) => jobs + member.tickets.length, 0);
  }

  #start() {
    /** @type {PoolWorker} */
    const member = {
      worker: spawn(
        (message) => this.#hear(member, message),
        () => this.#drop(member),
      ),
      tickets: [],
      unsent: [],
      memory: 0,
    };
    this.members.push(member);
    member.worker.postMessage(instance().module);
    // In Node, a worker with no job must not keep the process alive.
    member.worker.unref?.();
  }

  /** @type {(member: PoolWorker, message: { results?: Uint8Array[], spares?: ArrayBuffer[], memory: number, failure?: string }) => void} */
  #hear(member, { results = [], spares = [], memory, failure }) {
    if (failure || !this.members.includes(member)) {
      this.#drop(member);
      return;
    }
    member.memory = memory;
    this.#spares.push(...spares);
    for (const result of results) this.#answers.push({ member, result });
    if (
      this.#answers.filter((answer) => answer.member === member).length === member.tickets.length
    ) {
      member.worker.unref?.();
    }
    this.#wake();
  }

  /** @param {PoolWorker} member */
  #drop(member) {
    this.members = this.members.filter((other) => other !== member);
    this.#answers = this.#answers.filter((answer) => answer.member !== member);
    member.worker.terminate();
    for (const ticket of member.tickets.splice(0)) this.#cancel(ticket);
    this.#wake();
  }

  /** @param {number} ticket */
  #cancel(ticket) {
    return wasCurrent(this.#world, () => calls.worldCancelJob(this.#world, ticket));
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
      while (this.#advance(deadline)) if (performance.now() >= deadline) return false;
      return true;
    } finally {
      for (const { worker, unsent } of this.members.filter((member) => member.unsent.length)) {
        const buffers = unsent.map(({ buffer }) => buffer);
        worker.ref?.();
        worker.postMessage(unsent.splice(0), buffers);
      }
    }
  }

  /**
   * Takes in one result and hands out one job, and says whether there may be more to do.
   * @param {number} deadline
   */
  #advance(deadline) {
    const answer = this.#answers.shift();
    if (answer) {
      answer.member.tickets.shift();
      wasCurrent(this.#world, () => calls.worldFinishJobBytes(this.#world, answer.result));
    }
    const free = this.members.filter(
      (member) => member.memory > 0 && member.tickets.length < DEPTH,
    );
    const [member] = free.sort((a, b) => a.tickets.length - b.tickets.length);
    const budget = Math.max(0, deadline - performance.now());
    const job = calls.worldTakeJob(this.#world, budget, !member);
    return (job && borrowing(job, () => this.#place(job, member))) || this.#answers.length > 0;
  }

  /** @type {(job: Owner, member?: PoolWorker) => boolean} */
  #place(job, member) {
    const { isUrgent, ticket } = calls.jobGetInfo(job);
    if (isUrgent) {
      calls.runnerRun(this.#runner, job);
      calls.worldFinishJob(this.#world, job);
    } else if (member) {
      member.tickets.push(ticket);
      member.unsent.push(takeBytes(calls.jobToBytes(job), (size) => this.#bufferFor(size)));
    } else {
      return !this.#cancel(ticket);
    }
    return true;
  }

  /**
   * A spare buffer if the job fits, since a new one's pages cost more than the copy does. Otherwise
   * a new one, which later jobs may fit in too.
   * @param {number} size
   */
  #bufferFor(size) {
    const spare = this.#spares.shift();
    if (spare && spare.byteLength >= size) return spare;
    return new ArrayBuffer(2 ** Math.ceil(Math.log2(size)));
  }

  close() {
    for (const member of this.members) this.#drop(member);
    this.#runner.free();
  }
}
