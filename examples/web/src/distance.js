// How far the player sees: as far as was chosen, if the server and the memory allow that.

import { memoryBytes } from "voxrt";
import { FLAGS } from "./settings.js";
import { warn } from "./ui/notices.js";

/** @import { Game } from "./game.js" */

/** The view with which a world is entered, so that what is near comes first and can be counted. */
export const NEAR_RADIUS = 2;
const CHECK_EVERY_MS = 1000;
/** After the distance is lowered, the far sections take a while to go. */
const UNLOADING_MS = 4000;

export class Distance {
  /** The greatest radius that the server allows, in sections. */
  limit = Infinity;
  /** The radius that was chosen, unless memory has lowered it. */
  wanted;
  #nextCheck = 0;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.wanted = game.settings.distance;
  }

  /** The radius in use, in sections. */
  get radius() {
    return Math.min(this.wanted, this.limit);
  }

  /** The bytes of every WebAssembly memory, and of what the GPU holds. */
  get memoryBytes() {
    const { client, connection, renderer } = this.#game;
    const others = client.world.workers.memoryBytes + connection.link.memoryBytes;
    return memoryBytes() + others + (renderer?.bytes ?? 0);
  }

  /** @param {number} radius */
  choose(radius) {
    this.wanted = radius;
    this.apply();
  }

  /** Asks for the view that the player should have now. */
  apply() {
    const { client, connection, loading, streaming } = this.#game;
    if (connection.isJoined) this.limit = client.session().maxRadius;
    client.setView({ radius: loading.isReady ? this.radius : NEAR_RADIUS });
    if (loading.isReady) streaming.fill();
  }

  /** Lowers the distance to what has fitted so far, once the budget is spent. */
  keepWithinMemory() {
    const now = performance.now();
    if (now < this.#nextCheck) return;
    this.#nextCheck = now + CHECK_EVERY_MS;
    const { client, connection, renderer, isLoading } = this.#game;
    // WebAssembly memory never shrinks, so the cheap figure cannot tell when there is room again.
    if (isLoading || this.memoryBytes < FLAGS.memoryBudget) return;
    const copiesOfWorld = connection.link.memoryBytes ? 2 : 1;
    const used = client.world.memoryBytes() * copiesOfWorld + (renderer?.meshes.bytes ?? 0);
    if (used <= FLAGS.memoryBudget || this.radius <= NEAR_RADIUS) return;

    const { wanted, loaded } = client.world.progress();
    const fittingArea = ((loaded / wanted) * FLAGS.memoryBudget) / used;
    const fitting = Math.max(NEAR_RADIUS, Math.floor(0.9 * Math.sqrt(fittingArea) * this.radius));
    warn(`A render distance of ${this.radius} does not fit in memory, so it is now ${fitting}.`);
    this.choose(fitting);
    this.#nextCheck = now + UNLOADING_MS;
  }
}
