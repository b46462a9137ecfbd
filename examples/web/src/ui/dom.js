/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Text always goes in as text, so nothing that a player or a server writes can become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Opens a panel, which takes the pointer back from the game.
 * @param {string} id
 */
export function openPanel(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
  document.exitPointerLock?.();
  dispatchEvent(new Event("panel"));
}

/** The panel that is open, if one is. */
export const shownPanel = () =>
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));

export function closePanel() {
  shownPanel()?.close();
}
