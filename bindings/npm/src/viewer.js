import * as check from "./check.js";
import { VoxrtError } from "./error.js";
import * as calls from "./generated/calls.js";
import { checkReady } from "./memory.js";
import { isAlive } from "./owners.js";

/** @import { Vec3, View } from "./types/index.js" */

/** @type {(view?: View) => [radius: number, verticalRadius: number | undefined]} */
export function radiiOf(view) {
  const { radius = 0, verticalRadius } = check.options(
    view,
    ["radius", "verticalRadius"],
    "the view",
  );
  if (verticalRadius !== undefined) check.whole("verticalRadius", verticalRadius, 1);
  return [radius, verticalRadius];
}

/** Someone who looks at a world, from `World.addViewer`. What is near is lit and meshed first. */
export class Viewer {
  /** @type {object | undefined} */
  #world;
  #id;

  /**
   * @param {object} world
   * @param {number} id
   */
  constructor(world, id) {
    this.#world = world;
    this.#id = id;
  }

  #worldIfThere() {
    if (!this.#world) throw new VoxrtError("stale_id", "this viewer has been freed");
    return this.#world;
  }

  /**
   * Moves it. Its view follows only once it is two sections off.
   * @param {Vec3} position
   */
  moveTo(position) {
    calls.worldMoveViewer(this.#worldIfThere(), this.#id, position);
  }

  /**
   * Changes how far it sees.
   * @param {View} view
   */
  setView(view) {
    calls.worldSetView(this.#worldIfThere(), this.#id, ...radiiOf(view));
  }

  /** Takes it out of its world. What only it wanted becomes unwanted. */
  remove() {
    checkReady();
    if (this.#world && isAlive(this.#world)) calls.worldRemoveViewer(this.#world, this.#id);
    this.#world = undefined;
  }
}
