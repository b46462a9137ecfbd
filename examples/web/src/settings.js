// What the player has chosen. The browser remembers it, and the page's query overrules it.

const KEY = "voxrt-settings";
const QUERY = new URLSearchParams(location.search);

/**
 * @typedef {object} Settings
 * @property {string} name Empty until one is chosen or made up.
 * @property {string} world Empty for the server's first.
 * @property {boolean} night
 * @property {boolean} shadows
 * @property {number} distance In sections.
 * @property {string[]} hotbar
 */

// biome-ignore format: a list
const HOTBAR = ["oak_planks", "cobblestone", "bricks", "oak_log", "glass", "torch", "glowstone", "oak_leaves", "slime_block"];

/** @returns {Record<string, unknown>} */
function remembered() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {boolean} isSoftware Whether the browser has no GPU to draw with. */
export function loadSettings(isSoftware) {
  const isSmall = matchMedia("(pointer: coarse)").matches || navigator.hardwareConcurrency <= 4;
  const distance = isSoftware ? 4 : isSmall ? 8 : 12;
  /** @type {Settings & Record<string, any>} */
  const settings = {
    name: "",
    world: "",
    night: false,
    shadows: !isSoftware,
    distance,
    hotbar: HOTBAR,
  };
  const saved = remembered();
  for (const [key, usual] of Object.entries(settings)) {
    if (typeof saved[key] === typeof usual) settings[key] = saved[key];
    const asked = QUERY.get(key);
    if (asked !== null)
      settings[key] = typeof usual === "boolean" ? !/^(0|off|false)$/i.test(asked) : asked;
  }
  settings.distance = Math.min(64, Math.max(2, Math.round(Number(settings.distance)) || distance));
  settings.hotbar = HOTBAR.map((usual, slot) =>
    String(Array.isArray(settings.hotbar) ? (settings.hotbar[slot] ?? usual) : usual),
  );
  return /** @type {Settings} */ (settings);
}

/**
 * @param {Settings} settings
 * @param {Partial<Settings>} changes
 */
export function changeSettings(settings, changes) {
  Object.assign(settings, changes);
  const address = new URL(location.href);
  for (const key in changes) address.searchParams.delete(key);
  history.replaceState(null, "", address);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...remembered(), ...changes }));
  } catch {
    // Where storage is forbidden, a choice lasts until the page is closed.
  }
}

/** What only the query can ask for. */
export const FLAGS = {
  solo: QUERY.has("solo"),
  seed: QUERY.get("seed")?.match(/^-?\d+$/)?.[0] ?? "395",
  /** Of a Java world that is opened. */
  dimension: QUERY.get("dimension") ?? undefined,
  skipsDraws: QUERY.get("draw") === "off",
  /** The bytes past which the render distance is lowered. */
  memoryBudget: (Number(QUERY.get("memory")) || 1536) * 2 ** 20,
};
