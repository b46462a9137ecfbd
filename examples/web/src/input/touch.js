// A touch screen: a stick to walk with, buttons, and a finger on the world that looks and acts.

import { byId } from "../ui/dom.js";

/** @import { Action, Actions } from "./actions.js" */
/** @import { Turn } from "./controls.js" */

/**
 * @typedef {object} Finger One that is on the world.
 * @property {number} x
 * @property {number} y
 * @property {number} travel The pixels that it has moved.
 * @property {boolean} isTap Whether it has neither moved far nor been held long.
 * @property {ReturnType<typeof setTimeout>} holding
 */

const DEGREES_PER_PIXEL = 0.3;
/** A finger that moves less than this many pixels stays put. */
const TAP_SLACK = 12;
/** One that stays put for this long starts to break. */
const HOLD_MS = 350;
/** Pushing the stick forward by this many times its radius, and so past its rim, sprints. */
const SPRINT_REACH = 1.25;

export class TouchScreen {
  stick = { forward: 0, strafe: 0, sprint: false };
  /** The pointer that has the stick. @type {number | undefined} */
  #thumb;
  /** By pointer. @type {Map<number, Finger>} */
  #fingers = new Map();
  #actions;
  #turn;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Actions} actions
   * @param {Turn} turn
   */
  constructor(canvas, actions, turn) {
    this.#actions = actions;
    this.#turn = turn;
    const { classList } = document.body;
    classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    // A laptop may have both, and shows the controls of whichever has last touched the world.
    canvas.addEventListener("pointerdown", (event) => {
      const isTouch = classList.toggle("touch", event.pointerType !== "mouse");
      if (isTouch) this.#touchWorld(event);
    });
    byId("stick").addEventListener("pointerdown", (event) => {
      this.#thumb = event.pointerId;
      this.#tiltStick(event);
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#lift(event));
    addEventListener("pointercancel", (event) => this.#lift(event));
    byId("touch").addEventListener("contextmenu", (event) => event.preventDefault());
    for (const button of Array.from(byId("touch").querySelectorAll("button"))) this.#wire(button);
  }

  /** Forgets every finger. */
  stop() {
    for (const { holding } of this.#fingers.values()) clearTimeout(holding);
    this.#fingers.clear();
    this.#centreStick();
  }

  /** @param {HTMLButtonElement} button */
  #wire(button) {
    const action = /** @type {Action} */ (button.dataset.action);
    if (button.closest("#touch-panels")) {
      // A panel that opened under a finger would get that finger's click.
      button.onclick = () => this.#actions.tap(action);
    } else {
      // A browser makes no click while another finger is down, as one on the stick is.
      button.onpointerdown = ({ pointerId }) => this.#actions.press(action, `finger ${pointerId}`);
    }
  }

  /** @param {PointerEvent} event */
  #touchWorld(event) {
    // Otherwise the browser makes a click of the mouse from it, which would ask for the pointer.
    event.preventDefault();
    const hold = () => {
      if (finger.isTap) this.#actions.press("attack", `finger ${event.pointerId}`);
      finger.isTap = false;
    };
    const holding = setTimeout(hold, HOLD_MS);
    const finger = { x: event.clientX, y: event.clientY, travel: 0, isTap: true, holding };
    this.#fingers.set(event.pointerId, finger);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerId === this.#thumb) this.#tiltStick(event);
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    const right = event.clientX - finger.x;
    const down = event.clientY - finger.y;
    finger.x = event.clientX;
    finger.y = event.clientY;
    finger.travel += Math.hypot(right, down);
    finger.isTap &&= finger.travel < TAP_SLACK;
    this.#turn(right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL);
  }

  /** @param {PointerEvent} event */
  #lift({ pointerId, type }) {
    if (pointerId === this.#thumb) this.#centreStick();
    const finger = this.#fingers.get(pointerId);
    this.#fingers.delete(pointerId);
    clearTimeout(finger?.holding);
    if (finger?.isTap && type === "pointerup") this.#actions.tap("use");
    this.#actions.release(`finger ${pointerId}`);
  }

  /** @param {PointerEvent} event */
  #tiltStick({ clientX, clientY }) {
    const { left, top, width } = byId("stick").getBoundingClientRect();
    const radius = width / 2;
    const right = (clientX - left - radius) / radius;
    const ahead = (top + radius - clientY) / radius;
    const reach = Math.max(1, Math.hypot(right, ahead));
    this.#setStick({ forward: ahead / reach, strafe: right / reach, sprint: ahead > SPRINT_REACH });
  }

  #centreStick() {
    this.#thumb = undefined;
    this.#setStick({ forward: 0, strafe: 0, sprint: false });
  }

  /** @param {TouchScreen["stick"]} stick */
  #setStick(stick) {
    this.stick = stick;
    byId("knob").style.translate = `${75 * stick.strafe}% ${-75 * stick.forward}%`;
  }
}
