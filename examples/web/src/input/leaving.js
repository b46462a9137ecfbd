// Sprinting forward is Ctrl and W, which also closes a tab. No page can take that shortcut from the
// browser, but it can have the browser ask first.

import { shownPanel } from "../ui/dom.js";

let isControlDown = false;

/** @param {BeforeUnloadEvent} event */
function askIfPlaying(event) {
  if (document.pointerLockElement || (isControlDown && !shownPanel())) event.preventDefault();
}

export function guardAgainstClosing() {
  /** @param {KeyboardEvent} event */
  const noteControl = ({ ctrlKey }) => {
    isControlDown = ctrlKey;
  };
  addEventListener("keydown", noteControl);
  addEventListener("keyup", noteControl);
  addEventListener("blur", () => {
    isControlDown = false;
  });
  addEventListener("beforeunload", askIfPlaying);
}

/** Loads the page again without asking. */
export function reloadPage() {
  removeEventListener("beforeunload", askIfPlaying);
  location.reload();
}
