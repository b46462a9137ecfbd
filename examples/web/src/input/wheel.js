// Turns scrolling into notches. A wheel sends one event for each, and a trackpad a stream of small ones.

/** The pixels of a trackpad's scrolling that count as a notch. */
const NOTCH_PIXELS = 100;
/** Systems differ in the pixels of a wheel's notch, but it is at least this many. */
const LEAST_NOTCH_PIXELS = 40;
/** Except on macOS, where it is a multiple of this. */
const MAC_NOTCH_PIXELS = 4.000244140625;
/** However hard a trackpad is flicked, one of its events counts for at most this many pixels. */
const MOST_STROKE_PIXELS = 12;
/** Events that are this close belong to one stroke. */
const STROKE_GAP_MS = 100;

export class Wheel {
  /** What a trackpad has scrolled since the last notch. */
  #pixels = 0;
  #strokeEndsAt = 0;

  /**
   * @param {WheelEvent} event
   * @returns {number} 1 for a notch down, -1 for one up, or 0.
   */
  notchOf(event) {
    // Firefox reports a wheel in lines only to a page that reads the mode first.
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const direction = Math.sign(event.deltaY);
    const distance = Math.abs(event.deltaY);
    if (!direction) return 0;
    const startsLarge = distance >= LEAST_NOTCH_PIXELS && event.timeStamp > this.#strokeEndsAt;
    if (!isInPixels || startsLarge || distance % MAC_NOTCH_PIXELS === 0) {
      this.#pixels = 0;
      return direction;
    }

    this.#strokeEndsAt = event.timeStamp + STROKE_GAP_MS;
    if (Math.sign(this.#pixels) !== direction) this.#pixels = 0;
    this.#pixels += direction * Math.min(distance, MOST_STROKE_PIXELS);
    if (Math.abs(this.#pixels) < NOTCH_PIXELS) return 0;
    this.#pixels = 0;
    return direction;
  }
}
