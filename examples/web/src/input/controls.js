// Gathers the keyboard, the mouse, a gamepad and the touch screen into the input of a frame.

import { Actions } from "./actions.js";
import { Gamepads } from "./gamepad.js";
import { listenToKeyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { TouchScreen } from "./touch.js";

/** @import { Button, Client, Input } from "voxrt" */
/** @import { Settings } from "../settings.js" */
/** @import { Action } from "./actions.js" */

/** @typedef {(right: number, down: number) => void} Turn Turns the view by so many degrees. */

/** The actions that go to the client's queue of presses, which its next tick works through. @type {Button[]} */
const BUTTONS = ["attack", "use", "pick"];

/** @type {(value: number, most: number) => number} */
const within = (value, most) => Math.max(-most, Math.min(most, value));

export class Controls {
  look = { yaw: 0, pitch: 0 };
  actions = new Actions();
  #client;
  #settings;
  #gamepads;
  #touch;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Client} client
   * @param {Settings} settings
   */
  constructor(canvas, client, settings) {
    this.#client = client;
    this.#settings = settings;
    /** @type {Turn} */
    const turn = (right, down) => this.#turn(right, down);
    this.mouse = new Mouse(canvas, this.actions, turn);
    this.#gamepads = new Gamepads(this.actions, turn);
    this.#touch = new TouchScreen(canvas, this.actions, turn);
    listenToKeyboard(this.actions);
    for (const button of BUTTONS) {
      this.actions.on(
        button,
        () => client.press(button),
        () => client.release(button),
      );
    }
    addEventListener("blur", () => this.stop());
    addEventListener("panel", () => this.stop());
  }

  /** Lets go of every key and button. */
  stop() {
    this.#touch.stop();
    this.actions.releaseAll();
    this.#client.setActive(false);
    this.#client.setActive(true);
  }

  /**
   * Reads the devices that send no events.
   * @param {number} seconds Since the last call.
   */
  poll(seconds) {
    this.#gamepads.poll(seconds);
  }

  /** @returns {Input} */
  input() {
    const held = (/** @type {Action} */ action) => +this.actions.isHeld(action);
    const pad = this.#gamepads.stick;
    const thumb = this.#touch.stick;
    const input = {
      forward: within(held("forward") - held("back") + pad.forward + thumb.forward, 1),
      strafe: within(held("right") - held("left") + pad.strafe + thumb.strafe, 1),
      jump: this.actions.isHeld("jump"),
      sneak: this.actions.isHeld("sneak"),
      sprint: this.actions.isHeld("sprint") || thumb.sprint,
      ...this.look,
    };
    this.actions.age();
    return input;
  }

  /** @type {Turn} */
  #turn(right, down) {
    const { sensitivity, invertY } = this.#settings;
    this.look.yaw = (this.look.yaw + right * sensitivity) % 360;
    this.look.pitch = within(this.look.pitch + (invertY ? -down : down) * sensitivity, 90);
  }
}
