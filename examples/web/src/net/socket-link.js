// The way to a server over a WebSocket, which is opened again whenever it closes or falls silent.

import { reloadPage } from "../input/leaving.js";
import { failAsUnreachable, fetchManifest, secondsAfter, whyNoSocket } from "./server.js";

/** @import { Listener } from "./connection.js" */
/** @import { Manifest } from "./packages.js" */

/** A server speaks in every tick. After this many seconds of silence, the player is told. */
const STALL_SECONDS = 3;
/** After this many the socket is given up. That doubles each time, so a slow line gets a long message through. */
const FIRST_PATIENCE_SECONDS = 8;
const MOST_PATIENCE_SECONDS = 32;

export class SocketLink {
  /** The server's memory is not the page's. */
  memoryBytes = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  #isClosedForGood = false;
  #failures = 0;
  /** Counted by a timer and not by the clock, so that a pause of the page's own is not blamed on the server. */
  #silentSeconds = 0;
  #patienceSeconds = FIRST_PATIENCE_SECONDS;
  #watchdog = setInterval(() => this.#countSilence(), 1000);
  #listener;
  #manifest;

  /**
   * @param {Listener} listener
   * @param {Manifest} manifest The one whose packages the page has loaded.
   */
  constructor(listener, manifest) {
    this.#listener = listener;
    this.#manifest = manifest;
    this.#open();
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** Notes that the server has let the player in. */
  joined() {
    this.#failures = 0;
  }

  /**
   * Closes the connection, and opens another in time.
   * @param {string} [cause]
   */
  drop(cause) {
    if (!this.#socket) return;
    this.#closeSocket();
    this.#tryAgainLater(cause);
  }

  /** Closes the connection for good. */
  close() {
    this.#isClosedForGood = true;
    clearInterval(this.#watchdog);
    this.#closeSocket();
  }

  #open() {
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onclose = async () => {
      this.#closeSocket();
      this.#tryAgainLater(await whyNoSocket());
    };
    socket.onopen = () => {
      socket.onclose = () => this.drop();
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#silentSeconds = 0;
      this.#listener.heard(data);
    };
    this.#socket = socket;
    this.#silentSeconds = 0;
  }

  #closeSocket() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  #countSilence() {
    if (!this.#socket) return;
    this.#silentSeconds++;
    if (this.#silentSeconds === STALL_SECONDS) this.#listener.stalled();
    if (this.#silentSeconds < this.#patienceSeconds) return;
    this.#patienceSeconds = Math.min(2 * this.#patienceSeconds, MOST_PATIENCE_SECONDS);
    this.drop("The server does not answer.");
  }

  /** @param {string} [cause] */
  #tryAgainLater(cause) {
    if (this.#isClosedForGood) return;
    const seconds = secondsAfter(this.#failures++);
    setTimeout(() => this.#tryAgain(), seconds * 1000);
    this.#listener.closed(seconds, cause);
  }

  /** The server may have been started again with other packages, which the page must load first. */
  async #tryAgain() {
    try {
      const manifest = (await fetchManifest()) ?? failAsUnreachable();
      if (this.#isClosedForGood) return;
      if (JSON.stringify(manifest) === JSON.stringify(this.#manifest)) this.#open();
      else reloadPage();
    } catch (error) {
      this.#tryAgainLater(/** @type {Error} */ (error).message);
    }
  }
}
