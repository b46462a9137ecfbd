// The keys, while no panel is open.

import { shownPanel } from "../ui/dom.js";

/** @import { Action, Actions } from "./actions.js" */

/** By the key's place on the keyboard, whatever its letter. @type {Record<string, Action | undefined>} */
const KEYS = {
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "left",
  ArrowRight: "right",
  Space: "jump",
  ShiftLeft: "sneak",
  ShiftRight: "sneak",
  ControlLeft: "sprint",
  ControlRight: "sprint",
  KeyR: "sprint",
  KeyG: "fly",
  KeyQ: "drop",
  KeyF: "swap-hands",
  KeyE: "inventory",
  KeyB: "library",
  KeyT: "chat",
  Escape: "menu",
  F3: "debug",
  F5: "camera",
};
for (let slot = 1; slot <= 9; slot++) KEYS[`Digit${slot}`] = `slot-${slot}`;

/** With Ctrl and a free pointer, these keys are the browser's, as for reloading. */
const SHORTCUTS = ["KeyR", "KeyF", "F5"];

/** @param {Actions} actions */
export function listenToKeyboard(actions) {
  addEventListener("keydown", (event) => {
    const action = KEYS[event.code];
    if (!action || shownPanel() || event.metaKey || event.altKey) return;
    if (event.ctrlKey && !document.pointerLockElement && SHORTCUTS.includes(event.code)) return;
    event.preventDefault();
    if (!event.repeat) actions.press(action, event.code);
  });
  addEventListener("keyup", ({ code }) => actions.release(code));
}
