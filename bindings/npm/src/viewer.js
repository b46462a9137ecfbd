import * as check from "./check.js";
import { Handles } from "./wasm.js";

/** @import { RawWorld } from "../wasm/voxrt.js" */
/** @import { Vec3, View } from "./types/index.js" */

/** @type {Handles<{ world: () => RawWorld, id: number, forget: () => void }>} */
export const viewers = new Handles("viewer");

/** @type {(view?: View) => [number, number | undefined]} */
export function viewArguments(view) {
  const { radius = 0, verticalRadius } = check.options(
    view,
    ["radius", "verticalRadius"],
    "the view",
  );
  const vertical =
    verticalRadius === undefined ? undefined : check.whole("verticalRadius", verticalRadius);
  return [check.whole("radius", radius), vertical];
}

/** Someone who looks at a world, from `World.addViewer`. What is near is lit and meshed first. */
export class Viewer {
  /**
   * Moves it. Its view follows only once it is two sections off.
   * @param {Vec3} position
   */
  moveTo(position) {
    const { world, id } = viewers.get(this);
    world().move_viewer(id, ...check.point("position", position));
  }

  /**
   * Changes how far it sees.
   * @param {View} view
   */
  setView(view) {
    const { world, id } = viewers.get(this);
    world().set_view(id, ...viewArguments(view));
  }

  /** Takes it out of its world. What only it wanted becomes unwanted. */
  remove() {
    viewers.take(this)?.forget();
  }
}
