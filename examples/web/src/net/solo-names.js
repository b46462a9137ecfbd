// The name under which each world that is played alone has saved the player. The player may have
// taken another meanwhile, in another world, and must still come back to the same place.

const PREFIX = "voxrt-name-in-";

/** @param {string} save */
export function nameIn(save) {
  try {
    return localStorage.getItem(PREFIX + save);
  } catch {
    return null;
  }
}

/** @type {(save: string, name: string) => void} */
export function noteNameIn(save, name) {
  try {
    localStorage.setItem(PREFIX + save, name);
  } catch {
    // A browser that keeps nothing does not keep the world either.
  }
}
