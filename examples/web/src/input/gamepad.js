// Gamepads with the standard layout: https://w3c.github.io/gamepad/#remapping

import { shownPanel } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { steerPanel } from "./panel-steering.js";

/** @import { Action, Actions } from "./actions.js" */
/** @import { Turn } from "./controls.js" */
/** @import { PanelCommand } from "./panel-steering.js" */

/**
 * What each button does in the world, and while a panel is open.
 * @type {{ action: Action, inPanel?: PanelCommand }[]}
 */
const BUTTONS = [
  { action: "jump", inPanel: "press" }, // A
  { action: "sneak", inPanel: "close" }, // B
  { action: "library", inPanel: "close" }, // X
  { action: "inventory", inPanel: "close" }, // Y
  { action: "previous-slot" }, // Left bumper
  { action: "next-slot" }, // Right bumper
  { action: "use" }, // Left trigger
  { action: "attack" }, // Right trigger
  { action: "chat", inPanel: "close" }, // Back
  { action: "menu", inPanel: "close" }, // Start
  { action: "sprint" }, // Left stick
  { action: "pick" }, // Right stick
  { action: "camera", inPanel: "previous" }, // Up
  { action: "drop", inPanel: "next" }, // Down
  { action: "fly", inPanel: "less" }, // Left
  { action: "swap-hands", inPanel: "more" }, // Right
];
/** A stick at rest is never quite in the middle, so this share of its tilt does not count. */
const DEAD_ZONE = 0.2;
const DEGREES_PER_SECOND = 200;
/** After a stall, the view turns no further than in a frame of this many seconds. */
const LONGEST_FRAME = 0.1;

/**
 * A stick's tilt, from 0 at the edge of the dead zone to 1.
 * @type {(x?: number, y?: number) => { x: number, y: number }}
 */
function tiltOf(x = 0, y = 0) {
  const length = Math.hypot(x, y);
  if (length <= DEAD_ZONE) return { x: 0, y: 0 };
  const scale = Math.min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) / length;
  return { x: x * scale, y: y * scale };
}

export class Gamepads {
  /** The left sticks. */
  stick = { forward: 0, strafe: 0 };
  /** Whether each button was down on any gamepad at the last poll. */
  #wasDown = BUTTONS.map(() => false);
  #actions;
  #turn;

  /**
   * @param {Actions} actions
   * @param {Turn} turn
   */
  constructor(actions, turn) {
    this.#actions = actions;
    this.#turn = turn;
    addEventListener("gamepadconnected", ({ gamepad }) => {
      if (gamepad && gamepad.mapping !== "standard") {
        warn(`The browser does not know the layout of ${gamepad.id}, so it is not used.`);
      }
    });
  }

  /** @param {number} seconds Since the last call. */
  poll(seconds) {
    // Some browsers offer gamepads only over HTTPS.
    const all = navigator.getGamepads?.() ?? [];
    const pads = all.flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    for (const index of BUTTONS.keys()) {
      const isDown = pads.some(({ buttons }) => buttons[index]?.pressed);
      if (isDown && !this.#wasDown[index]) this.#press(index);
      if (!isDown && this.#wasDown[index]) this.#actions.release(`gamepad ${index}`);
      this.#wasDown[index] = isDown;
    }
    this.stick = { forward: 0, strafe: 0 };
    for (const pad of pads) if (!shownPanel()) this.#readSticks(pad, seconds);
  }

  /** @param {number} index */
  #press(index) {
    const { action, inPanel } = BUTTONS[index];
    const panel = shownPanel();
    if (!panel) this.#actions.press(action, `gamepad ${index}`);
    else if (inPanel) steerPanel(panel, inPanel);
  }

  /** @type {(pad: Gamepad, seconds: number) => void} */
  #readSticks({ axes }, seconds) {
    const left = tiltOf(axes[0], axes[1]);
    this.stick.forward -= left.y;
    this.stick.strafe += left.x;
    const right = tiltOf(axes[2], axes[3]);
    // The speed grows with the square of the tilt, so that a small one aims finely.
    const speed = DEGREES_PER_SECOND * Math.hypot(right.x, right.y);
    const degrees = speed * Math.min(seconds, LONGEST_FRAME);
    this.#turn(right.x * degrees, right.y * degrees);
  }
}
