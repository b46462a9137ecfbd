// The sun's shadow map. The sun stands still, so the map is drawn only when it is out of date.

import { multiply, offset, placed, sunView } from "./camera.js";
import { createTexture, UNITS } from "./gl.js";
import { distanceTo } from "./meshes.js";

/** @import { Vec3 } from "voxrt" */
/** @import { GL } from "./gl.js" */
/** @import { Mesh } from "./meshes.js" */

/** The way that sunlight and moonlight travel. */
export const SUNLIGHT = { yaw: -70, pitch: 36 };
const BOX = { radius: 80, depth: 192, texels: 2048 };
/** How far the eye may stray from the middle of the map, in blocks. */
const SLACK = 10;
/** Meshes that stream in get their shadows within this many ms. */
const PATIENCE = 1000;
/** A mesh this near may be the player's edit, whose shadow cannot wait. */
const NEAR = 32;

export class Shadows {
  /** @type {WebGLFramebuffer | null | undefined} */
  #buffer;
  /** Where the eye was when the map was drawn. */
  #middle = { x: 0, y: 0, z: 0 };
  #matrix = sunView(SUNLIGHT, this.#middle, BOX);
  #due = 0;
  #gl;
  #warn;

  /**
   * @param {GL} gl
   * @param {(words: string) => void} warn
   */
  constructor(gl, warn) {
    this.#gl = gl;
    this.#warn = warn;
    // The shaders need a depth texture to be bound, even where they do not read it.
    this.#depthTexture(1);
  }

  get bytes() {
    return this.#buffer ? BOX.texels ** 2 * 4 : 0;
  }

  /** @param {number} size */
  #depthTexture(size) {
    const gl = this.#gl;
    const texture = createTexture(gl, UNITS.shadowMap, {
      format: gl.DEPTH_COMPONENT24,
      width: size,
      height: size,
    });
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    return texture;
  }

  /** Makes the map on first use, and says whether that worked. */
  areAvailable() {
    const gl = this.#gl;
    if (this.#buffer === undefined) {
      this.#buffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.#buffer);
      gl.framebufferTexture2D(
        gl.FRAMEBUFFER,
        gl.DEPTH_ATTACHMENT,
        gl.TEXTURE_2D,
        this.#depthTexture(BOX.texels),
        0,
      );
      if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
        this.#buffer = null;
        this.#warn("This browser cannot draw into a depth buffer, so there are no shadows.");
      }
    }
    return this.#buffer !== null;
  }

  /** @param {Mesh} mesh */
  #covers({ origin }) {
    const matrix = this.#matrix;
    const x = origin.x + 8 - this.#middle.x;
    const y = origin.y + 8 - this.#middle.y;
    const z = origin.z + 8 - this.#middle.z;
    const along = (/** @type {number} */ row) =>
      Math.abs(matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z);
    return Math.max(along(0), along(1), along(2)) < 1 + 15 / BOX.radius;
  }

  /** @param {Mesh} [mesh] One that has come or gone. */
  notice(mesh) {
    if (!mesh?.seesSky || !this.#covers(mesh)) return;
    const wait = distanceTo(mesh, this.#middle) < NEAR ? 0 : PATIENCE;
    this.#due = Math.min(this.#due, performance.now() + wait);
  }

  /**
   * Clears the map and gives the meshes to draw into it, unless it is up to date.
   * @param {Vec3} eye
   * @param {Iterable<Mesh>} meshes
   * @param {number[][]} movers Where each thing that moves is, measured from the eye.
   */
  begin(eye, meshes, movers) {
    const gl = this.#gl;
    const hasMovers = movers.some((place) => Math.hypot(...place) < BOX.radius);
    const hasStrayed = Math.hypot(...offset(eye, this.#middle)) > SLACK;
    if (!hasMovers && !hasStrayed && performance.now() < this.#due) return;
    // The shadow of what moves is out of date at once.
    this.#due = hasMovers ? 0 : Infinity;
    [this.#middle, this.#matrix] = [eye, sunView(SUNLIGHT, eye, BOX)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#buffer ?? null);
    gl.viewport(0, 0, BOX.texels, BOX.texels);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    return Array.from(meshes).filter((mesh) => this.#covers(mesh));
  }

  /**
   * What takes a position, measured from the eye, into the map.
   * @param {Vec3} eye
   */
  matrixFrom(eye) {
    return multiply(this.#matrix, placed(offset(eye, this.#middle)));
  }
}
