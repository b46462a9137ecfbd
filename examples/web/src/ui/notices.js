// The card in the middle of the screen, and the warnings at its top.

import { VoxrtError } from "voxrt";
import { byId, element } from "./dom.js";

/**
 * @param {string} [title] With none, the card goes.
 * @param {string} [detail]
 * @param {number} [progress] From 0 to 1.
 */
export function showCard(title, detail = "", progress) {
  byId("card").hidden = !title;
  byId("card-alone").hidden = true;
  // A screen reader speaks whenever the text is set, even to what it was.
  for (const [id, text] of Object.entries({ "card-title": title ?? "", "card-detail": detail })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  Object.assign(byId("card-progress"), { hidden: progress === undefined, value: progress || 0 });
}

/** @param {string} words */
export function warn(words) {
  const list = byId("warnings");
  if ([...list.children].some(({ textContent }) => textContent === words)) return;
  const warning = list.appendChild(element("p", {}, words));
  setTimeout(() => warning.remove(), 10_000);
}

/**
 * Does something that voxrt may refuse, and shows why if it does.
 * @param {() => void} action
 */
export function attempt(action) {
  try {
    action();
    return true;
  } catch (error) {
    if (!(error instanceof VoxrtError)) throw error;
    warn(`That did not work: ${error.message}.`);
    return false;
  }
}
