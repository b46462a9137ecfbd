// The way to a server of the player's own, in a worker of this page.

/** @import { JavaWorld } from "../files/worlds.js" */
/** @import { Listener } from "./connection.js" */

/**
 * @typedef {object} SoloWorld
 * @property {string} name What its server calls it.
 * @property {string} seed
 * @property {JavaWorld} [java] It is played in place of the seed's terrain, if it can be.
 */

export class SoloLink {
  /** Of the server's WebAssembly, unless that is the page's own. */
  memoryBytes = 0;
  /** The name of the Java world that is played, if one is. @type {string | undefined} */
  title;
  /** @type {Worker | MessagePort | undefined} */
  #port;
  #listener;

  /**
   * @param {Listener} listener
   * @param {SoloWorld} world
   */
  constructor(listener, world) {
    this.#listener = listener;
    const start = { library: import.meta.resolve("voxrt"), ...world };
    const onThisThread = async () => {
      const { port1, port2 } = new MessageChannel();
      try {
        (await import("./solo.js")).host(port2);
        this.#use(port1, start);
      } catch (error) {
        listener.refused("The world cannot start.", `${/** @type {Error} */ (error).message}.`);
      }
    };
    try {
      const worker = new Worker(new URL("solo.js", import.meta.url), { type: "module" });
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        onThisThread();
      };
      this.#use(worker, start);
    } catch {
      onThisThread();
    }
  }

  /** @type {(port: Worker | MessagePort, start: object) => void} */
  #use(port, start) {
    this.#port = port;
    port.onmessage = ({ data }) => {
      if (data.isOpen) {
        this.title = data.title;
        this.#listener.opened();
      }
      if (data.refusal) this.#listener.refused(data.refusal[0], data.refusal[1]);
      if (data.warning) this.#listener.warn(data.warning);
      for (const message of data.messages ?? []) this.#listener.heard(message);
      if (port instanceof Worker) this.memoryBytes = data.memoryBytes ?? this.memoryBytes;
    };
    port.postMessage({ start });
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    this.#port?.postMessage({ message }, [message.buffer]);
  }

  joined() {}

  /** @param {File} model It goes in front of the player. */
  paste(model) {
    this.#port?.postMessage({ model });
  }

  /** Has the server save its world and end. */
  close() {
    const port = this.#port;
    if (!port) return;
    this.#port = undefined;
    port.onmessage = ({ data }) => data.hasEnded && port instanceof Worker && port.terminate();
    port.postMessage({ end: true });
  }

  /** @param {string} [cause] */
  drop(cause) {
    setTimeout(() => this.#port?.postMessage({ connect: true }), 1000);
    this.#listener.closed(1, cause);
  }
}
