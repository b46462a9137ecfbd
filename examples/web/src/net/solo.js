// A server for one player, which keeps its world in the browser. It runs in a worker if it can.

/** @typedef {typeof import("voxrt")} Voxrt */
/** @typedef {Pick<MessagePort, "postMessage" | "onmessage">} Port */

/** @param {Port} port */
export function host(port) {
  port.onmessage = ({ data }) =>
    serve(port, data.start).catch((error) =>
      port.postMessage({ refusal: ["The world cannot start.", `${error.message}.`] }),
    );
}

/** @type {(voxrt: Voxrt, port: Port, seed: string) => Promise<import("voxrt").World>} */
async function openWorld({ IndexedDbStorage, VoxrtError, World }, port, seed) {
  const options = { seed: BigInt(seed), meshing: false };
  for (;;) {
    try {
      return await World.open({ ...options, storage: new IndexedDbStorage(`voxrt-seed-${seed}`) });
    } catch (error) {
      if (!(error instanceof VoxrtError) || !["refused", "io"].includes(error.code)) throw error;
      if (error.code === "io") {
        port.postMessage({ warning: `This browser will not keep your edits: ${error.message}` });
        return World.open(options);
      }
      // Each try waits for a while.
      const refusal = ["This world is open in another tab.", "Close that, and it starts here."];
      port.postMessage({ refusal });
    }
  }
}

/** @type {(port: Port, start: { library: string, seed: string }) => Promise<void>} */
async function serve(port, { library, seed }) {
  // A worker has no import map.
  const voxrt = /** @type {Voxrt} */ (await import(library));
  await voxrt.init();
  // No one else can join, and the player must not depend on a token to get in.
  const server = new voxrt.Server({ bytesPerTick: 128 << 10, claimNames: false });
  server.addWorld("home", await openWorld(voxrt, port, seed));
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
  let lastFailure = "";
  setInterval(() => {
    for (const event of server.tick()) {
      if (event.type !== "failed" || event.error.message === lastFailure) continue;
      lastFailure = event.error.message;
      port.postMessage({ warning: `The world cannot be loaded or saved: ${lastFailure}` });
    }
    const messages = server.takeOutgoing(client);
    port.postMessage(
      { messages, memoryBytes: voxrt.memoryBytes() },
      messages.map(({ buffer }) => buffer),
    );
  }, 50);
}

if (!("document" in globalThis)) host(/** @type {any} */ (globalThis));
