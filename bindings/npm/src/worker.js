// One of a world's workers. Its first message is the compiled module, and each later one a job.

import { JobRunner } from "./jobs.js";
import { init, memoryBytes } from "./wasm.js";

/** @type {any} */
const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;
/** @type {Promise<JobRunner> | undefined} */
let runner;

port.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  try {
    if (runner) {
      const result = (await runner).run(data);
      port.postMessage({ result, memory: memoryBytes() }, [result.buffer]);
    } else {
      runner = init({ wasm: data }).then(() => new JobRunner());
      await runner;
      port.postMessage({ memory: memoryBytes() });
    }
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
};
