// Draws a frame: the world as the player sees it, the bodies in it, and their names.

import { boxesOfColliders } from "./render/colliders.js";
import { Figures } from "./render/figures.js";
import { outlineOf } from "./render/outline.js";
import { Renderer } from "./render/renderer.js";
import { Labels } from "./ui/labels.js";
import { warn } from "./ui/notices.js";

/** @import { Vec3 } from "voxrt" */
/** @import { Game } from "./game.js" */

/** @type {(from: number, to: number, seconds: number) => number} */
const eased = (from, to, seconds) => to + (from - to) * Math.exp(-5 * seconds);

export class View {
  /** There is none while the graphics context is lost. @type {Renderer | undefined} */
  renderer;
  #figures = new Figures();
  #labels = new Labels();
  #mood = { day: 1, eyeSky: 1, fov: 70 };
  #drawn = performance.now();
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#mood.day = +!game.settings.night;
    this.#createRenderer();
    game.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.renderer = undefined;
      warn("The graphics context was lost. The picture returns when the browser restores it.");
    });
    game.canvas.addEventListener("webglcontextrestored", () => this.#createRenderer());
  }

  #createRenderer() {
    const { gl, atlas, meter, client } = this.#game;
    const onMesh = (/** @type {Vec3} */ section, /** @type {boolean} */ isEmpty) =>
      meter.meshPublished(section, isEmpty);
    this.renderer = new Renderer(gl, atlas, { warn, onMesh });
    client.world.remesh();
  }

  /** @param {number} now The time up to which the client has been advanced, in ms. */
  draw(now) {
    const { gl, client, settings, body, radius, ui } = this.#game;
    if (!this.renderer || gl.isContextLost()) return;
    this.#fitCanvas();

    const { world, eye, target } = client;
    const others = client.others();
    const seconds = (now - this.#drawn) / 1000;
    this.#drawn = now;
    const mood = this.#mood;
    mood.day = eased(mood.day, +!settings.night, seconds);
    mood.eyeSky = eased(mood.eyeSky, (world.sampleLight(eye)?.sky ?? 15) / 15, seconds);
    mood.fov = eased(mood.fov, settings.fov + (body.sprinting ? 8 : 0), 2 * seconds);
    const wet = world
      .overlaps(eye, { x: eye.x + 1e-3, y: eye.y + 1e-3, z: eye.z + 1e-3 })
      .find(({ kind }) => kind === "fluid");
    const matrix = this.renderer.draw(world, {
      ...mood,
      eye,
      look: ui.controls.look,
      radius,
      shadows: settings.shadows,
      fluid: (wet && world.blocks.facts(wet.block).fluid?.kind) ?? "none",
      figures: [
        ...this.#figures.boxes(others, world, eye),
        ...boxesOfColliders(client.colliders(), world, eye),
      ],
      outline: target?.kind === "block" ? outlineOf(world.blocks, target) : [],
    });
    this.#labels.place(others, eye, matrix);
  }

  #fitCanvas() {
    const { canvas } = this.#game;
    const scale = Math.min(devicePixelRatio, 2);
    const [width, height] = [innerWidth, innerHeight].map((side) =>
      Math.max(1, Math.round(side * scale)),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
  }
}
