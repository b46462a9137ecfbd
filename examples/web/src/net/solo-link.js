// The two ways to a server: a WebSocket, and a worker in this page. The game cannot tell them apart.

/** @import { JavaWorld } from "../files/worlds.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Uint8Array | ArrayBuffer) => void} heard
 * @property {(seconds: number) => void} closed With the time until the next try.
 * @property {(words: string) => void} warn
 * @property {(title: string, words: string) => void} refused There is no world to join yet.
 */

/**
 * @typedef {object} SoloWorld
 * @property {string} name What its server calls it.
 * @property {string} seed
 * @property {JavaWorld} [java] It is played in place of the seed's terrain, if it can be.
 */

/** The seconds before each try. The last one repeats. */
const DELAYS = [1, 2, 4, 8, 16, 20];

export class SocketLink {
  /** The server's memory is not the page's. */
  memoryBytes = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #nextTry;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#open();
  }

  #open() {
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => this.#listener.heard(data);
    socket.onclose = () => this.drop();
    this.#socket = socket;
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** Notes that the server has let the player in. */
  joined() {
    this.#failures = 0;
  }

  /** Closes the connection, and opens another in time. */
  drop() {
    if (!this.#socket) return;
    this.close();
    const seconds = DELAYS[Math.min(this.#failures++, DELAYS.length - 1)];
    this.#nextTry = setTimeout(() => this.#open(), seconds * 1000);
    this.#listener.closed(seconds);
  }

  /** Closes the connection for good. */
  close() {
    clearTimeout(this.#nextTry);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }
}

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
      (await import("./solo.js")).host(port2);
      this.#use(port1, start);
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

  drop() {
    setTimeout(() => this.#port?.postMessage({ connect: true }), 1000);
    this.#listener.closed(1);
  }
}
