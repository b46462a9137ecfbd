// The keyboard and the mouse, while no panel is open.

/** @import { Button, Client, Input } from "voxrt" */

/** Degrees for each pixel. */
const SENSITIVITY = 0.12;
/** In drag mode, a press that moves less than this many pixels is a click. */
const CLICK_SLACK = 5;
/** @type {Button[]} */
const BUTTONS = ["attack", "pick", "use"];
/** A key counts as held for a whole tick, however short the tap. */
const TICK_MS = 55;

export class Controls {
  look = { yaw: 0, pitch: 0 };
  /** When each key that is down went down. @type {Map<string, number>} */
  #pressed = new Map();
  /** Keys that are up, but have yet to last a tick. @type {Set<string>} */
  #released = new Set();
  #isLockRefused = false;
  #dragged = 0;
  #canvas;
  #client;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Client} client
   * @param {{ onKey: (code: string) => boolean, onWheel: (steps: number) => void }} listeners
   *   `onKey` says whether it had a use for the key.
   */
  constructor(canvas, client, { onKey, onWheel }) {
    this.#canvas = canvas;
    this.#client = client;
    addEventListener("keydown", (event) => {
      if (document.querySelector("dialog[open]") || event.metaKey || event.altKey) return;
      if (!event.repeat) this.#pressed.set(event.code, performance.now());
      this.#released.delete(event.code);
      const isUsed = !event.repeat && onKey(event.code);
      if (
        isUsed ||
        /^(Key[WASD]|Arrow|Space)/.test(event.code) ||
        (this.isLocked && event.code === "KeyR")
      ) {
        event.preventDefault();
      }
    });
    addEventListener("keyup", ({ code }) => this.#released.add(code));
    addEventListener("blur", () => this.stop());
    document.addEventListener("pointerlockerror", () => this.#refused());
    canvas.addEventListener("mousedown", (event) => this.#down(event));
    addEventListener("mouseup", (event) => this.#up(event));
    addEventListener("mousemove", (event) => this.#move(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", ({ deltaY }) => onWheel(Math.sign(deltaY)), { passive: true });
  }

  get isLocked() {
    return document.pointerLockElement === this.#canvas;
  }

  #refused() {
    this.#isLockRefused = true;
    document.body.classList.add("dragging");
  }

  /** Asks for the pointer. Even after a refusal, since a browser may only have wanted a pause. */
  async lock() {
    try {
      await this.#canvas.requestPointerLock();
    } catch {
      this.#refused();
    }
  }

  /** @param {MouseEvent} event */
  #down(event) {
    event.preventDefault();
    this.#dragged = 0;
    if (!this.isLocked) this.lock();
    else if (BUTTONS[event.button]) this.#client.press(BUTTONS[event.button]);
  }

  /** @param {MouseEvent} event */
  #up({ button, target }) {
    if (!BUTTONS[button]) return;
    const isClick = target === this.#canvas && this.#dragged < CLICK_SLACK;
    if (isClick && this.#isLockRefused && !this.isLocked) this.#client.press(BUTTONS[button]);
    this.#client.release(BUTTONS[button]);
  }

  /** @param {MouseEvent} event */
  #move({ buttons, target, movementX, movementY }) {
    if (!this.isLocked && !(buttons && target === this.#canvas)) return;
    this.#dragged += Math.abs(movementX) + Math.abs(movementY);
    this.look.yaw = (this.look.yaw + movementX * SENSITIVITY) % 360;
    this.look.pitch = Math.max(-90, Math.min(90, this.look.pitch + movementY * SENSITIVITY));
  }

  /** Lets go of every key and button. */
  stop() {
    this.#pressed.clear();
    this.#client.setActive(false);
    this.#client.setActive(true);
  }

  /** @returns {Input} */
  input() {
    /** @type {(...codes: string[]) => boolean} */
    const down = (...codes) => codes.some((code) => this.#pressed.has(code));
    const input = {
      forward: +down("KeyW", "ArrowUp") - +down("KeyS", "ArrowDown"),
      strafe: +down("KeyD", "ArrowRight") - +down("KeyA", "ArrowLeft"),
      jump: down("Space"),
      sneak: down("ShiftLeft", "ShiftRight"),
      sprint: down("ControlLeft", "ControlRight", "KeyR"),
      ...this.look,
    };
    const now = performance.now();
    for (const code of this.#released) {
      if (now - (this.#pressed.get(code) ?? 0) < TICK_MS) continue;
      this.#pressed.delete(code);
      this.#released.delete(code);
    }
    return input;
  }
}
