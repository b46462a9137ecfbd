// Works a panel with a gamepad, as Tab, Enter, the arrows and Escape do on a keyboard.

/** @typedef {"previous" | "next" | "less" | "more" | "press" | "close"} PanelCommand */

const CONTROLS = ":is(button, input, select):enabled, summary";

/** @type {(panel: HTMLDialogElement, command: PanelCommand) => void} */
export function steerPanel(panel, command) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const step = command === "previous" || command === "less" ? -1 : 1;
  if (command === "close") panel.close();
  else if (command === "press") focused.click();
  else if (command === "previous" || command === "next" || !adjust(focused, step))
    moveFocus(panel, focused, step);
}

/** @type {(panel: HTMLElement, focused: HTMLElement, step: number) => void} */
function moveFocus(panel, focused, step) {
  const all = /** @type {HTMLElement[]} */ (Array.from(panel.querySelectorAll(CONTROLS)));
  const shown = all.filter((control) => control.getClientRects().length);
  const next = shown.at((shown.indexOf(focused) + step) % shown.length);
  next?.focus(/** @type {FocusOptions} */ ({ focusVisible: true }));
}

/**
 * Moves a slider or a list of choices by a step, and says whether the control is one of those.
 * @type {(control: HTMLElement, step: number) => boolean}
 */
function adjust(control, step) {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + step + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && control.type === "range") {
    control.stepUp(step);
  } else {
    return false;
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  return true;
}
