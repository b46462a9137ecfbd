import * as calls from "./generated/calls.js";
import { Resource, tie } from "./owners.js";
import { pixelsOf } from "./skin.js";

/** @import { Skin } from "./skin.js" */
/** @import { ActorInput, BodyChanges, CameraOptions, CameraView, CameraViewInput, FigureMesh, Look, Sound, Vec3 } from "./types/index.js" */
/** @import { World } from "./world.js" */

/**
 * Turns the bodies of a world into triangles and sounds. In each frame, advance it and then draw it.
 * A `Client` has its own.
 */
export class Figures extends Resource {
  constructor() {
    super();
    tie(this, calls.figuresNew());
  }

  /**
   * Dresses an actor, or with `null` gives it the default skin again.
   * @param {number} actor Its id.
   * @param {Skin | null} skin
   */
  setSkin(actor, skin) {
    calls.figuresSetSkin(this, actor, pixelsOf(skin));
  }

  /**
   * Moves on by a frame, at whose end there are these actors. Returns the sounds that they have made.
   * @param {World} world
   * @param {number} seconds
   * @param {ActorInput[]} actors
   * @returns {Sound[]}
   */
  advance(world, seconds, actors) {
    return calls.figuresAdvance(this, world, seconds, actors).sounds;
  }

  /**
   * The triangles of the actors and their cracks, and the world's colliders and falling blocks.
   * @param {World} world
   * @param {CameraViewInput} view
   * @param {number} [own] In the first person, the id of the actor whose eyes the camera is in: only
   *   its hands show.
   * @returns {FigureMesh}
   */
  draw(world, view, own) {
    return calls.figuresDraw(this, world, view, own);
  }

  /**
   * The 64×64 pixels of a sheet, in sRGB and alpha, row by row from the top.
   * @param {number} sheet
   * @returns {Uint8Array}
   */
  sheet(sheet) {
    return calls.figuresSheet(this, sheet);
  }
}

/** Follows a player, in the first or the third person. A `Client` has its own. */
export class PlayerCamera extends Resource {
  constructor() {
    super();
    tie(this, calls.playerCameraNew());
  }

  /**
   * Changes all of its options. Those that are left out get their defaults.
   * @param {CameraOptions} options
   */
  setOptions(options) {
    calls.playerCameraSet(this, options);
  }

  /**
   * Moves on by a frame, at whose end a body's eyes are at a point and look one way. For smooth motion,
   * those lie between two ticks, as from `body.eyeAt`.
   * @param {World} world
   * @param {number} seconds
   * @param {BodyChanges} state
   * @param {Vec3} eye
   * @param {Look} look
   * @returns {CameraView}
   */
  follow(world, seconds, state, eye, look) {
    return calls.playerCameraFollow(this, world, seconds, state, eye, look);
  }
}
