// Draws a frame: the world as the player sees it, the bodies in it, and their names.

import { outlineOf } from "./render/outline.js";
import { Renderer } from "./render/renderer.js";
import { BUCKET, nameIn, OFF_HAND } from "./ui/items.js";
import { Labels } from "./ui/labels.js";
import { warn } from "./ui/notices.js";

/** @import { CameraMode, Client, Vec3 } from "voxrt" */
/** @import { Game } from "./game.js" */

/** @type {(from: number, to: number, seconds: number) => number} */
const eased = (from, to, seconds) => to + (from - to) * Math.exp(-5 * seconds);

/** The order in which F5 goes through them. @type {CameraMode[]} */
const CAMERA_MODES = ["first", "behind", "front"];

/**
 * The light of what the player holds, with each colour as bright as in the brighter hand.
 * @param {Client} client
 */
function heldLight(client) {
  const { blocks } = client.world;
  const names = [client.selected, OFF_HAND].map((slot) => nameIn(client, slot));
  const lamps = names.filter((name) => name && name !== BUCKET).map((name) => blocks.facts(name));
  const levelOf = (/** @type {number} */ channel) =>
    Math.max(0, ...lamps.map(({ emissionColour }) => emissionColour[channel] / 15));
  return { levels: [0, 1, 2].map(levelOf), position: client.eye };
}

export class View {
  /** @type {CameraMode} */
  cameraMode = "first";
  /** There is none while the graphics context is lost. @type {Renderer | undefined} */
  renderer;
  #labels = new Labels();
  #mood = { day: 1, eyeSky: 1 };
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
    const { gl, atlas, meter, client, settings } = this.#game;
    const onMesh = (/** @type {Vec3} */ section, /** @type {boolean} */ isEmpty) =>
      meter.meshPublished(section, isEmpty);
    this.renderer = new Renderer(gl, atlas, { warn, onMesh }, settings.filter);
    client.world.remesh();
  }

  nextCamera() {
    const next = CAMERA_MODES.indexOf(this.cameraMode) + 1;
    this.cameraMode = CAMERA_MODES[next % CAMERA_MODES.length];
  }

  /** Tells the client what the player has chosen of its camera, before it is moved on. */
  steerCamera() {
    const { client, settings } = this.#game;
    client.setCamera({ mode: this.cameraMode, fov: settings.fov, bobbing: settings.bobbing });
  }

  /** @param {number} now The time up to which the client has been advanced, in ms. */
  draw(now) {
    const { gl, client, settings, radius } = this.#game;
    if (!this.renderer || gl.isContextLost()) return;
    this.#fitCanvas();

    const { world, camera, target } = client;
    const eye = camera.position;
    const seconds = (now - this.#drawn) / 1000;
    this.#drawn = now;
    const mood = this.#mood;
    mood.day = eased(mood.day, +!settings.night, seconds);
    mood.eyeSky = eased(mood.eyeSky, (world.sampleLight(eye)?.sky ?? 15) / 15, seconds);
    const wet = world
      .overlaps(eye, { x: eye.x + 1e-3, y: eye.y + 1e-3, z: eye.z + 1e-3 })
      .find(({ kind }) => kind === "fluid");
    const matrix = this.renderer.draw(world, {
      ...mood,
      eye,
      look: camera,
      fov: camera.fov,
      radius,
      shadows: settings.shadows,
      fluid: (wet && world.blocks.facts(wet.block).fluid?.kind) ?? "none",
      fog: settings.fog,
      filter: settings.filter,
      torch: settings.heldTorch ? heldLight(client) : undefined,
      figures: client.figures(),
      pixelsOf: (sheet) => client.sheet(sheet),
      outline: target?.kind === "block" ? outlineOf(world.blocks, target) : [],
    });
    this.#labels.place(client.others(), eye, matrix);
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
