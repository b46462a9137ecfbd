// A server for one player, which keeps its world in the browser. It runs in a worker if it can.

import { openStore } from "./store.js";

/** The milliseconds of each tick that may go into generating terrain. */
const GENERATION_BUDGET = "document" in globalThis ? 4 : 30;

/** @param {Pick<MessagePort, "postMessage" | "onmessage">} port */
export function host(port) {
  port.onmessage = ({ data }) =>
    serve(port, data.start).catch((error) =>
      port.postMessage({ warning: `The world cannot start: ${error.message}` }),
    );
}

/** @type {(port: Parameters<typeof host>[0], start: { library: string, seed: string }) => Promise<void>} */
async function serve(port, { library, seed }) {
  // A worker has no import map.
  const { init, memoryBytes, Server } = /** @type {typeof import("voxrt")} */ (
    await import(library)
  );
  const warn = (/** @type {string} */ warning) => port.postMessage({ warning });
  const [store] = await Promise.all([openStore(`voxrt-seed-${seed}`, warn), init()]);
  const server = new Server({ bytesPerTick: 128 << 10 });
  const world = server.addSource("home", { seed: BigInt(seed), records: store.records });
  let client = 0;
  const connect = () => {
    server.disconnect(client, "the player has joined again");
    client = server.connect();
    port.postMessage({ isOpen: true });
  };
  port.onmessage = ({ data }) => {
    if (data.connect) connect();
    else if (server.isConnected(client)) server.receive(client, data.message);
  };
  connect();
  setInterval(() => {
    const hasActed = server.tick().some(({ type }) => type === "did");
    const messages = server.takeOutgoing(client);
    port.postMessage(
      { messages, memoryBytes: memoryBytes() },
      messages.map(({ buffer }) => buffer),
    );
    if (hasActed || server.ticks % 20 === 0) store.put(server.takeChanges(world));
    const deadline = performance.now() + GENERATION_BUDGET;
    while (server.serve(world, 4) > 0 && performance.now() < deadline);
  }, 50);
}

if (!("document" in globalThis)) host(/** @type {any} */ (globalThis));
