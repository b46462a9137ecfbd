// The client's end of a link: what goes each way, and what the card says when that fails.

import { VoxrtError } from "voxrt";
import { FLAGS } from "../settings.js";
import { showCard, warn } from "../ui/notices.js";
import { SocketLink } from "./socket-link.js";
import { SoloLink } from "./solo-link.js";

/** @import { JavaWorld } from "../files/worlds.js" */
/** @import { Game } from "../game.js" */
/** @import { Manifest } from "./packages.js" */

/**
 * What a link tells of. The game cannot tell a server over a WebSocket from one in a worker.
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Uint8Array | ArrayBuffer) => void} heard
 * @property {() => void} stalled The server has been silent for a while.
 * @property {(seconds: number, cause?: string) => void} closed With the time until the next try.
 * @property {(words: string) => void} warn
 * @property {(title: string, words: string) => void} refused There is no world to join yet.
 */

const SOLO_WORLD = "home";

export class Connection {
  /** Whether the server has let the player in. */
  isJoined = false;
  /** Why the server has said goodbye, until it lets the player in again. */
  refusal = "";
  /** @type {SocketLink | SoloLink} */
  link;
  #isStalled = false;
  #game;

  /** @type {Listener} */
  #listener = {
    opened: () => {
      this.#game.meter.joining();
      this.#game.client.connect();
      this.exchange();
    },
    heard: (message) => {
      if (this.#isStalled) this.#resume();
      this.#game.meter.time(() => this.#game.streaming.admit(message));
    },
    stalled: () => {
      this.#isStalled = true;
      showCard("The server does not answer.", "Waiting for it.");
    },
    closed: (seconds, cause) => {
      const wasJoined = this.isJoined;
      this.#leave();
      // The server's last words may have been waiting to be heard until now.
      const goodbye = wasJoined && this.refusal && `Disconnected: ${this.refusal}.`;
      showCard(cause || goodbye || "The connection is lost.", `Trying again in ${seconds} s.`);
    },
    warn,
    refused: showCard,
  };

  /**
   * @param {Game} game
   * @param {Manifest} [manifest] That of the server. With none, the player plays alone.
   */
  constructor(game, manifest) {
    this.#game = game;
    this.link = manifest
      ? new SocketLink(this.#listener, manifest)
      : new SoloLink(this.#listener, { name: SOLO_WORLD, seed: FLAGS.seed });
  }

  /** Whether the player is in a world whose server is answering. */
  get isLive() {
    return this.isJoined && !this.#isStalled;
  }

  /** What to call the world that is played. */
  get title() {
    const { link } = this;
    return (link instanceof SoloLink && link.title) || this.#game.client.session().world;
  }

  /**
   * Leaves the world, and any server, for a Java world.
   * @param {JavaWorld} world
   */
  playAlone(world) {
    this.exchange();
    this.link.close();
    this.#leave();
    showCard(`Opening ${world.name}`);
    // A client that joins again asks for the world that it was in.
    const name = this.#game.client.session().world ?? SOLO_WORLD;
    this.link = new SoloLink(this.#listener, { name, seed: FLAGS.seed, java: world });
  }

  /** @param {Uint8Array | ArrayBuffer} message */
  hear(message) {
    try {
      this.#game.client.receive(message);
    } catch (error) {
      // The event `left` follows, with the reason.
      if (!(error instanceof VoxrtError)) throw error;
    }
    this.exchange();
  }

  /** Sends what the client has to say, and hands out its events. */
  exchange() {
    const { client } = this.#game;
    for (const message of client.takeOutgoing()) this.link.send(message);
    for (const event of client.takeEvents()) {
      if (event.type === "joined") {
        this.isJoined = true;
        this.refusal = "";
        this.link.joined();
        this.#resume();
      } else if (event.type === "left") {
        this.refusal = event.reason;
        this.link.drop(`Disconnected: ${event.reason}.`);
      }
      this.#game.handle(event);
    }
  }

  #resume() {
    this.#isStalled = false;
    if (this.isJoined && !this.#game.isLoading) showCard();
  }

  #leave() {
    this.#game.streaming.drain();
    this.#game.client.disconnect();
    this.isJoined = false;
  }
}
