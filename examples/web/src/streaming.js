// Spreads the work of streaming over frames: messages, then jobs, then uploads.

/** @typedef {Uint8Array | ArrayBuffer} Message */

/**
 * In ms: the script time of a frame up to which streaming may go on, and the most that it gets.
 * The loading card allows more, and so does a view that has yet to fill.
 */
const BUDGETS = {
  playing: { frame: 2, most: 2 },
  filling: { frame: 9, most: 7 },
  loading: { frame: Infinity, most: 12 },
};
/** A view has filled once there has been nothing to do for this many ms. */
const CALM_MS = 400;
/** The most messages that wait for a frame, and the size of one that need not. */
const [MOST_WAITING, SMALL_BYTES] = [48, 2048];

export class Streaming {
  /** @type {keyof typeof BUDGETS} */
  phase = "loading";
  /** @type {Message[]} */
  #inbox = [];
  /** About the median of what a frame has spent before streaming. */
  #usual = 1;
  #hasSkipped = false;
  #lastBusy = 0;
  #hear;
  #work;

  /**
   * @param {(message: Message) => void} hear
   * @param {(deadline: number) => boolean} work Does some jobs and uploads, however late it is, and
   *   says whether none are left.
   */
  constructor(hear, work) {
    this.#hear = hear;
    this.#work = work;
  }

  /** Says that a larger view is on its way. */
  fill() {
    [this.phase, this.#lastBusy] = ["filling", performance.now()];
  }

  /**
   * Terrain comes in bursts, which wait for frames that have time for them.
   * @param {Message} message
   */
  admit(message) {
    this.#inbox.push(message);
    if (this.phase === "loading" || this.#inbox.length > MOST_WAITING) this.#hearNext();
    while (this.#inbox[0]?.byteLength < SMALL_BYTES) this.#hearNext();
  }

  /** Hears all that waits. */
  drain() {
    while (this.#inbox.length) this.#hearNext();
  }

  #hearNext() {
    const message = this.#inbox.shift();
    if (message) this.#hear(message);
  }

  /** @param {number} spent The script time of this frame so far, in ms, or 0 between frames. */
  proceed(spent) {
    if (spent) this.#usual *= spent > this.#usual ? 1.03 : 0.97;
    // A long view or a slow machine has more to draw, and as much more to stream.
    const frame = Math.max(BUDGETS[this.phase].frame, 1.8 * this.#usual);
    const [most, now] = [Math.max(BUDGETS[this.phase].most, this.#usual), performance.now()];
    // A frame that is already late goes without, but not two in a row.
    this.#hasSkipped = spent > frame && !this.#hasSkipped;
    if (this.#hasSkipped) return;
    const deadline = now + Math.min(frame - spent, most);
    while (this.#inbox.length) {
      this.#hearNext();
      this.#lastBusy = now;
      if (performance.now() < deadline - most / 4) continue;
      // Meshing waits for the end of a burst, but not for that of a long download.
      if (this.#inbox.length < MOST_WAITING / 2) return;
      break;
    }
    if (!this.#work(deadline)) this.#lastBusy = now;
    if (this.phase === "filling" && now - this.#lastBusy > CALM_MS) this.phase = "playing";
  }
}
