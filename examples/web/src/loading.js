// The card that is up from entering a world until what is near the player can be seen.

import { showCard } from "./ui/notices.js";

/** @import { Game } from "./game.js" */

/** Where the bar is once the packages are here. */
export const BAR_AFTER_PACKAGES = 0.15;
/** The bar goes no further until the card goes, since a full one that stays looks stuck. */
const BAR_UNTIL_READY = 0.92;
/** A card that went sooner would only flicker. */
const SHORTEST_SHOW_MS = 900;
/** Sections that have not come after this many more of the server's ticks are ones that it cannot load. */
const PATIENCE_TICKS = 60;

export class Loading {
  isShown = true;
  /** Whether the player's surroundings are drawn and can be walked in. */
  isReady = false;
  /** When the world was entered. @type {number | undefined} */
  #enteredAt;
  /** Of the work, from 0 to 1. It never falls. */
  #share = 0;
  #detail = "";
  /** How many sections were loaded when the last came, and the server's tick then. */
  #lastArrival = { loaded: 0, tick: 0 };
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** Starts on a world that has just been entered. */
  begin() {
    this.isShown = true;
    this.isReady = false;
    this.#enteredAt = performance.now();
    this.#share = 0;
    this.#detail = "";
    this.#lastArrival = { loaded: 0, tick: 0 };
    this.#game.streaming.phase = "loading";
    this.#game.distance.apply();
  }

  /**
   * Counts what is done. A section with nothing to draw is done as soon as it is here.
   * @param {boolean} isIdle Whether no job and no upload is left.
   */
  noteWork(isIdle) {
    const { client, distance } = this.#game;
    if (this.isReady) return;
    const { wanted, loaded, published } = client.world.progress();
    if (!wanted) return;
    this.#share = Math.max(this.#share, (loaded + published) / (2 * wanted));
    this.#detail = `${loaded} of ${wanted} sections here, ${published} lit and meshed`;

    const { tick } = client.stats();
    if (loaded !== this.#lastArrival.loaded) this.#lastArrival = { loaded, tick };
    const hasAllThereIs = published === wanted || tick > this.#lastArrival.tick + PATIENCE_TICKS;
    this.isReady = isIdle && hasAllThereIs && client.prediction === "predicted";
    if (this.isReady) distance.apply();
  }

  /** Moves the bar on, or takes the card away. Trouble with the connection has the card first. */
  update() {
    const { connection } = this.#game;
    if (!this.isShown || !connection.isLive || this.#enteredAt === undefined) return;
    const shareOfTime = (performance.now() - this.#enteredAt) / SHORTEST_SHOW_MS;
    if (this.isReady && shareOfTime >= 1) {
      this.isShown = false;
      showCard();
      return;
    }
    const left = 1 - Math.min(this.#share, shareOfTime);
    const bar = BAR_UNTIL_READY - left * (BAR_UNTIL_READY - BAR_AFTER_PACKAGES);
    showCard(`Entering ${connection.title}`, this.#detail, bar);
  }
}
