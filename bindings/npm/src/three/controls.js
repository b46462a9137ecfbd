import { MathUtils } from "three";
import { Clock, lookDirection } from "../clock.js";

/** @import { Camera } from "three" */
/** @import { Body } from "../body.js" */
/** @import { Ray, StepEvents } from "../types/index.js" */

/**
 * Walks a body with the keyboard and the mouse, and puts a camera at its eyes.
 *
 * A click locks the pointer; where that is refused, dragging looks around. The keys are WASD or the
 * arrows, Space to jump, Shift to sneak, and Ctrl or R to sprint.
 */
export class FirstPersonControls {
  /** Degrees of turn for each pixel that the mouse moves. */
  sensitivity = 0.12;
  /**
   * Is called after each of the body's ticks, with what has happened to it in that one. It is the
   * place for all else that happens 20 times a second, such as `World.tick`.
   * @type {((events: StepEvents) => void) | undefined}
   */
  onTick;
  /** @type {Set<string>} */
  #held = new Set();
  /**
   * Keys that went down since the last tick, so that a short tap is not lost.
   * @type {Set<string>}
   */
  #tapped = new Set();
  #clock = new Clock();
  #listeners = new AbortController();
  #time = performance.now();

  /**
   * @param {Camera} camera
   * @param {Body} body
   * @param {HTMLElement} element The canvas.
   */
  constructor(camera, body, element) {
    this.camera = camera;
    this.body = body;
    /** @readonly */
    this.element = element;
    /** Where the camera looks. The body turns to it on the next tick. */
    this.look = { yaw: body.yaw, pitch: body.pitch };
    const options = { signal: this.#listeners.signal };
    const lock = () => Promise.resolve(element.requestPointerLock()).catch(() => {});
    element.addEventListener("click", lock, options);
    element.addEventListener("pointermove", (event) => this.#turn(event), options);
    addEventListener("keydown", (event) => this.#press(event), options);
    addEventListener("keyup", (event) => this.#held.delete(event.code), options);
    addEventListener("blur", () => this.#held.clear(), options);
  }

  /** Whether the pointer is locked to the canvas. */
  get isLocked() {
    return document.pointerLockElement === this.element;
  }

  /** @param {PointerEvent} event */
  #turn({ buttons, movementX, movementY }) {
    if (!this.isLocked && !buttons) return;
    this.look.yaw += movementX * this.sensitivity;
    this.look.pitch = MathUtils.clamp(this.look.pitch + movementY * this.sensitivity, -90, 90);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, code } = event;
    if (target instanceof HTMLElement && target.matches(":read-write, select")) return;
    if (this.isLocked && /^(Key|Arrow|Space)/.test(code)) event.preventDefault();
    this.#held.add(code);
    this.#tapped.add(code);
  }

  /** Runs the ticks that are due, and moves the camera. Call it in every frame. */
  update() {
    /** @type {(...codes: string[]) => boolean} */
    const down = (...codes) => codes.some((code) => this.#held.has(code) || this.#tapped.has(code));
    const now = performance.now();
    const seconds = (now - this.#time) / 1000;
    this.#time = now;
    for (let ticks = this.#clock.advance(seconds); ticks > 0; ticks--) {
      const events = this.body.step({
        forward: +down("KeyW", "ArrowUp") - +down("KeyS", "ArrowDown"),
        strafe: +down("KeyD", "ArrowRight") - +down("KeyA", "ArrowLeft"),
        jump: down("Space"),
        sneak: down("ShiftLeft", "ShiftRight"),
        sprint: down("ControlLeft", "KeyR"),
        ...this.look,
      });
      this.#tapped.clear();
      this.onTick?.(events);
      // The hook may have ended the game.
      if (this.#listeners.signal.aborted) return;
    }
    this.camera.position.copy(this.#clock.eye(this.body));
    const [pitch, yaw] = [-this.look.pitch, 180 - this.look.yaw].map(MathUtils.degToRad);
    this.camera.rotation.set(pitch, yaw, 0, "YXZ");
  }

  /**
   * The ray through the middle of the view, for `World.raycast`.
   * @param {number} [reach]
   * @returns {Ray}
   */
  ray(reach = 5) {
    return { origin: this.#clock.eye(this.body), direction: lookDirection(this.look), reach };
  }

  /** Stops listening. */
  dispose() {
    this.#listeners.abort();
    this.#clock.free();
  }
}
