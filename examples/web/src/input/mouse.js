// The mouse: with the pointer locked, or where that is refused, by dragging.

import { Wheel } from "./wheel.js";

/** @import { Action, Actions } from "./actions.js" */
/** @import { Turn } from "./controls.js" */

const DEGREES_PER_PIXEL = 0.12;
/** In drag mode, a press that moves less than this many pixels is a click. */
const CLICK_SLACK = 5;
/** By the number of the button. @type {Action[]} */
const BUTTONS = ["attack", "pick", "use"];

export class Mouse {
  #isLockRefused = false;
  #dragged = 0;
  #wheel = new Wheel();
  #canvas;
  #actions;
  #turn;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Actions} actions
   * @param {Turn} turn
   */
  constructor(canvas, actions, turn) {
    this.#canvas = canvas;
    this.#actions = actions;
    this.#turn = turn;
    document.addEventListener("pointerlockerror", () => this.#refused());
    canvas.addEventListener("mousedown", (event) => this.#down(event));
    addEventListener("mouseup", (event) => this.#up(event));
    addEventListener("mousemove", (event) => this.#move(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  get isLocked() {
    return document.pointerLockElement === this.#canvas;
  }

  /** Asks for the pointer. Even after a refusal, since a browser may only have wanted a pause. */
  async lock() {
    try {
      await this.#canvas.requestPointerLock();
    } catch {
      this.#refused();
    }
  }

  #refused() {
    this.#isLockRefused = true;
    document.body.classList.add("dragging");
  }

  /** @param {MouseEvent} event */
  #down(event) {
    event.preventDefault();
    this.#dragged = 0;
    const action = BUTTONS[event.button];
    if (!this.isLocked) this.lock();
    else if (action) this.#actions.press(action, `mouse ${event.button}`);
  }

  /** @param {MouseEvent} event */
  #up({ button, target }) {
    const action = BUTTONS[button];
    const isClick = target === this.#canvas && this.#dragged < CLICK_SLACK;
    if (action && isClick && this.#isLockRefused && !this.isLocked) this.#actions.tap(action);
    this.#actions.release(`mouse ${button}`);
  }

  /** @param {MouseEvent} event */
  #move({ buttons, target, movementX, movementY }) {
    if (!this.isLocked && !(buttons && target === this.#canvas)) return;
    this.#dragged += Math.abs(movementX) + Math.abs(movementY);
    this.#turn(movementX * DEGREES_PER_PIXEL, movementY * DEGREES_PER_PIXEL);
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    // With Ctrl held for a sprint, the browser would zoom.
    if (this.isLocked) event.preventDefault();
    const notch = this.#wheel.notchOf(event);
    if (notch) this.#actions.tap(notch > 0 ? "next-slot" : "previous-slot");
  }
}
