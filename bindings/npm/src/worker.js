// One of a world's workers. Its first message is the compiled module, and each later one some jobs.

import { JobRunner } from "./jobs.js";
import { init, memoryBytes } from "./wasm.js";

/** @type {any} */
const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;
/** @type {Promise<JobRunner> | undefined} */
let runner;

port.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  try {
    if (runner) {
      const ready = await runner;
      const results = Array.from(data, (job) => ready.run(job));
      const spares = Array.from(data, ({ buffer }) => buffer);
      const buffers = [...spares, ...results.map(({ buffer }) => buffer)];
      port.postMessage({ results, spares, memory: memoryBytes() }, buffers);
    } else {
      runner = init({ wasm: data }).then(() => new JobRunner());
      await runner;
      port.postMessage({ memory: memoryBytes() });
    }
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
};
