// Work that waits only where it must, since a storage may answer at once or with a promise.

/**
 * Work that yields each thing that it may have to wait for, and is given its value.
 * @template T
 * @typedef {Generator<unknown, T, any>} Steps
 */

/**
 * @param {any} value
 * @returns {value is PromiseLike<unknown>}
 */
export const isPromise = (value) => typeof value?.then === "function";

/**
 * Runs steps as an async function would, but gives a promise only if one of them did.
 * @template T
 * @param {Steps<T>} steps
 * @returns {T | Promise<T>}
 */
export function run(steps, step = steps.next()) {
  while (!step.done && !isPromise(step.value)) step = steps.next(step.value);
  if (step.done) return step.value;
  return Promise.resolve(step.value).then(
    (value) => run(steps, steps.next(value)),
    (error) => run(steps, steps.throw(error)),
  );
}

/**
 * The values, or if any is a promise, one of them all.
 * @param {unknown[]} values
 */
export const all = (values) => (values.some(isPromise) ? Promise.all(values) : values);
