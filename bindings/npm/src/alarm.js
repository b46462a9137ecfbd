// Tells a world's source that it has an edit to save.

/**
 * A world that has nothing to save can be collected as garbage.
 * @type {Map<number, WeakRef<{ wake(): void }>>}
 */
export const sleepers = new Map();

/**
 * Called by the module, in the middle of an edit.
 * @param {number} number
 */
export function wake(number) {
  sleepers.get(number)?.deref()?.wake();
}
