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
 * @property {number} fov The vertical field of view, in degrees.
 * @property {number} sensitivity How fast the view turns, where 1 is usual.
 * @property {boolean} invertY Whether moving up looks down.
 * @property {boolean} fog
 * @property {"nearest" | "smooth"} filter How textures are enlarged.
 * @property {number} volume From 0 to 1.
 * @property {boolean} heldTorch Whether a light in the hand lights its surroundings.
 * @property {boolean} bobbing Whether the view sways with each step.
 * @property {string[]} hotbar
 */

/** What each number may be. */
export const RANGES = {
  distance: { min: 2, max: 64, step: 1 },
  fov: { min: 30, max: 110, step: 1 },
  sensitivity: { min: 0.1, max: 4, step: 0.05 },
  volume: { min: 0, max: 1, step: 0.05 },
};

/** A server keeps every name that it has seen, so there must be many to choose from. */
export const guestName = () => `Guest ${100_000 + Math.floor(Math.random() * 900_000)}`;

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

/**
 * @param {boolean} isSoftware Whether the browser has no GPU to draw with.
 * @returns {Settings}
 */
function usualSettings(isSoftware) {
  const isSmall = matchMedia("(pointer: coarse)").matches || navigator.hardwareConcurrency <= 4;
  return {
    name: "",
    world: "",
    night: false,
    shadows: !isSoftware,
    distance: isSoftware ? 4 : isSmall ? 8 : 12,
    fov: 70,
    sensitivity: 1,
    invertY: false,
    fog: true,
    filter: "nearest",
    volume: 1,
    heldTorch: true,
    bobbing: !matchMedia("(prefers-reduced-motion: reduce)").matches,
    hotbar: HOTBAR,
  };
}

/**
 * A word of the query as a value of the same type as the usual one, or else nothing.
 * @type {(word: string | null, usual: unknown) => unknown}
 */
function parsed(word, usual) {
  if (word === null) return undefined;
  if (typeof usual === "boolean") return !/^(0|off|false)$/i.test(word);
  if (typeof usual !== "number") return word;
  const number = Number.parseFloat(word);
  return Number.isNaN(number) ? undefined : number;
}

/** @param {boolean} isSoftware Whether the browser has no GPU to draw with. */
export function loadSettings(isSoftware) {
  /** @type {Settings & Record<string, any>} */
  const settings = usualSettings(isSoftware);
  const saved = remembered();
  for (const [key, usual] of Object.entries(settings)) {
    const choices = [parsed(QUERY.get(key), usual), saved[key], usual];
    settings[key] = choices.find((choice) => typeof choice === typeof usual);
  }
  for (const [key, { min, max }] of Object.entries(RANGES)) {
    settings[key] = Math.min(max, Math.max(min, settings[key]));
  }
  settings.distance = Math.round(settings.distance);
  settings.filter = settings.filter.toLowerCase() === "smooth" ? "smooth" : "nearest";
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
