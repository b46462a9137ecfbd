// A server for one player, which keeps its world in the browser. It runs in a worker if it can.

import { Pasture } from "../pasture/pasture.js";
import { paste } from "./pasting.js";

/** @import { OpenOptions, World } from "voxrt" */
/** @import { JavaWorld } from "../files/worlds.js" */
/** @import { SoloWorld } from "./solo-link.js" */
/** @typedef {typeof import("voxrt")} Voxrt */
/** @typedef {Pick<MessagePort, "postMessage" | "onmessage">} Port */
/** @typedef {SoloWorld & { library: string }} Start */

/** @param {Port} port */
export function host(port) {
  const ending = new AbortController();
  port.onmessage = ({ data }) => {
    if (data.start) {
      serve(port, data.start, ending.signal).catch((error) =>
        port.postMessage({ refusal: ["The world cannot start.", `${error.message}.`] }),
      );
    } else if (data.end) {
      // The world is not open yet, and has nothing to save.
      ending.abort();
      port.postMessage({ hasEnded: true });
    }
  };
}

/**
 * @param {Voxrt} voxrt
 * @param {Port} port
 * @param {string} database Where its edits are kept.
 * @param {OpenOptions} base What lies under them.
 * @returns {Promise<World>}
 */
async function openWorld({ IndexedDbStorage, VoxrtError, World }, port, database, base) {
  const options = { ...base, meshing: false };
  for (;;) {
    try {
      return await World.open({ ...options, storage: new IndexedDbStorage(database) });
    } catch (error) {
      if (!(error instanceof VoxrtError)) throw error;
      if (error.code === "io") {
        const world = await World.open(options);
        port.postMessage({ warning: `This browser will not keep your edits: ${error.message}` });
        return world;
      }
      if (error.code !== "refused" || !error.message.includes("another tab")) throw error;
      // Each try waits for a while.
      const refusal = ["This world is open in another tab.", "Close that, and it starts here."];
      port.postMessage({ refusal });
    }
  }
}

/**
 * Gives none if it cannot be played, and says why.
 * @type {(voxrt: Voxrt, port: Port, java: JavaWorld) => Promise<World | undefined>}
 */
async function openJavaWorld(voxrt, port, { name, files, dimension }) {
  let base;
  try {
    base = await voxrt.JavaReader.open(files, { dimension });
    return await openWorld(voxrt, port, `voxrt-java-${name}-${base.identity}`, { base });
  } catch (error) {
    port.postMessage({
      warning: `${name} cannot be played: ${/** @type {Error} */ (error).message}.`,
    });
    return undefined;
  } finally {
    base?.free();
  }
}

/** @type {(port: Port, start: Start, ending: AbortSignal) => Promise<void>} */
async function serve(port, { library, name, seed, java }, ending) {
  // A worker has no import map.
  const voxrt = /** @type {Voxrt} */ (await import(library));
  await voxrt.init();
  const opened = java && (await openJavaWorld(voxrt, port, java));
  const world =
    opened ?? (await openWorld(voxrt, port, `voxrt-seed-${seed}`, { seed: BigInt(seed) }));
  if (ending.aborted) return world.free();
  // No one else can join, and the player must not depend on a token to get in.
  const server = new voxrt.Server({ bytesPerTick: 128 << 10, claimNames: false });
  server.addWorld(name, world);
  let client = 0;
  const connect = () => {
    server.disconnect(client, "the player has joined again");
    client = server.connect();
    port.postMessage({ isOpen: true, title: opened && java?.name });
  };
  let lastFailure = "";
  // Someone's own world is played as it is.
  const pasture = opened ? undefined : new Pasture(world);
  const tick = () => {
    pasture?.tick(server.players().map((player) => server.player(player).body));
    for (const event of server.tick()) {
      pasture?.react(server, event);
      if (event.type !== "failed" || event.error.message === lastFailure) continue;
      lastFailure = event.error.message;
      port.postMessage({ warning: `The world cannot be loaded or saved: ${lastFailure}` });
    }
    const messages = server.takeOutgoing(client);
    port.postMessage(
      { messages, memoryBytes: voxrt.memoryBytes() },
      messages.map(({ buffer }) => buffer),
    );
  };
  const ticking = setInterval(tick, 50);
  /** @param {File} model */
  const pasteModel = async (model) => {
    try {
      server.say(client, await paste(voxrt, model, server.player(client)));
    } catch (error) {
      port.postMessage({
        warning: `${model.name} cannot be pasted: ${/** @type {Error} */ (error).message}.`,
      });
    }
  };
  const end = async () => {
    clearInterval(ticking);
    try {
      // The player's last edits may still be waiting for a tick.
      tick();
      await server.flush();
    } finally {
      server.free();
      world.free();
      port.postMessage({ hasEnded: true });
    }
  };
  port.onmessage = ({ data }) => {
    if (data.connect) connect();
    else if (data.model) pasteModel(data.model);
    else if (data.end) end();
    else if (server.isConnected(client)) server.receive(client, data.message);
  };
  connect();
}

if (!("document" in globalThis)) host(/** @type {any} */ (globalThis));
