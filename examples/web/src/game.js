// The loop: controls and messages go to the client, and its world goes to the renderer.

import { Client, cellAt, memoryBytes, VoxrtError } from "voxrt";
import { Meter } from "./meter.js";
import { SocketLink, SoloLink } from "./net/links.js";
import { keptToken } from "./net/token.js";
import { PackStack } from "./packs/stack.js";
import { Atlas } from "./render/atlas.js";
import { boxesOfColliders } from "./render/colliders.js";
import { Figures } from "./render/figures.js";
import { outlineOf } from "./render/outline.js";
import { Renderer } from "./render/renderer.js";
import { FLAGS } from "./settings.js";
import { Sounds } from "./sounds.js";
import { Streaming } from "./streaming.js";
import { Interface } from "./ui/interface.js";
import { showCard, warn } from "./ui/notices.js";

/** @import { ClientEvent, Vec3 } from "voxrt" */
/** @import { JavaWorld } from "./files/worlds.js" */
/** @import { Assets } from "./net/packages.js" */
/** @import { Settings } from "./settings.js" */

/** The view with which a world is entered, so that what is near comes first and can be counted. */
const NEAR_RADIUS = 2;
const SOLO_WORLD = "home";

/** @type {(from: number, to: number, seconds: number) => number} */
const eased = (from, to, seconds) => to + (from - to) * Math.exp(-5 * seconds);

export class Game {
  meter = new Meter();
  isConnected = false;
  /** @type {Renderer | undefined} */
  renderer;
  /** The player's, as of the last tick. */
  #body;
  #figures = new Figures();
  #mood = { day: 1, eyeSky: 1, fov: 70 };
  #advanced = performance.now();
  #drawn = performance.now();
  #memoryChecked = 0;
  streaming = new Streaming(
    (message) => this.#hear(message),
    (deadline) => this.#stream(deadline),
  );
  #hasEdited = false;
  /** Why the server last said goodbye. */
  #reason = "";
  #listener;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{ settings: Settings, assets: Assets, isSolo: boolean }} start
   */
  constructor(gl, { settings, assets, isSolo }) {
    this.gl = gl;
    this.canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    this.settings = settings;
    /** The render distance in use, which memory may hold below the one that was chosen. */
    this.radius = settings.distance;
    this.client = new Client({
      name: settings.name,
      token: isSolo ? undefined : keptToken(),
      view: { radius: NEAR_RADIUS },
      predictEdits: true,
      worldOptions: { workers: true, colouredLight: true },
    });
    this.#body = this.client.body;
    this.#mood.day = +!settings.night;
    const { world } = this.client;
    this.packs = new PackStack(world, assets, { changed: () => this.#notePacks(), warn });
    this.atlas = new Atlas(world, this.packs, assets.snippets);
    this.sounds = new Sounds(assets.sounds);
    this.#createRenderer();
    this.ui = new Interface(this);
    this.packs.start();
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.renderer = undefined;
      warn("The graphics context was lost. The picture returns when the browser restores it.");
    });
    this.canvas.addEventListener("webglcontextrestored", () => this.#createRenderer());

    this.#listener = {
      opened: () => {
        this.meter.joining();
        this.client.connect();
        this.#exchange();
      },
      heard: (/** @type {Uint8Array | ArrayBuffer} */ message) =>
        this.meter.time(() => this.streaming.admit(message)),
      closed: (/** @type {number} */ seconds) => {
        this.streaming.drain();
        this.client.disconnect();
        this.isConnected = false;
        showCard(this.#reason || "The connection is lost.", `Trying again in ${seconds} s.`);
        this.#reason = "";
      },
      warn,
      refused: showCard,
    };
    this.link = isSolo
      ? new SoloLink(this.#listener, { name: SOLO_WORLD, seed: FLAGS.seed })
      : new SocketLink(this.#listener);
    const frame = () => {
      requestAnimationFrame(frame);
      this.meter.time(() => this.#advance(() => this.#draw()));
      this.meter.endFrame();
    };
    requestAnimationFrame(frame);
    // Where frames are rare, as with no GPU, the player and the loading must not wait for them.
    setInterval(
      () => performance.now() - this.#advanced > 22 && this.meter.time(() => this.#advance()),
      8,
    );
  }

  /**
   * Leaves the world, and any server, for a Java world.
   * @param {JavaWorld} world
   */
  playAlone(world) {
    this.#exchange();
    this.link.close();
    this.streaming.drain();
    this.client.disconnect();
    this.isConnected = false;
    showCard(`Opening ${world.name}`);
    // A client that joins again asks for the world that it was in.
    const name = this.client.session().world ?? SOLO_WORLD;
    this.link = new SoloLink(this.#listener, { name, seed: FLAGS.seed, java: world });
  }

  #createRenderer() {
    const onMesh = (/** @type {Vec3} */ section, /** @type {boolean} */ isEmpty) =>
      this.meter.meshPublished(section, isEmpty);
    this.renderer = new Renderer(this.gl, this.atlas, { warn, onMesh });
    this.client.world.remesh();
  }

  #notePacks() {
    this.ui.showPacks();
    if (!this.isLoading) this.streaming.fill();
  }

  /** @param {Uint8Array | ArrayBuffer} message */
  #hear(message) {
    try {
      this.client.receive(message);
    } catch (error) {
      // The event `left` follows, with the reason.
      if (!(error instanceof VoxrtError)) throw error;
    }
    this.#exchange();
  }

  #exchange() {
    for (const message of this.client.takeOutgoing()) this.link.send(message);
    for (const event of this.client.takeEvents()) {
      this.#handle(event);
      this.ui.handle(event);
    }
  }

  /** @param {ClientEvent} event */
  #handle(event) {
    if (event.type === "joined") {
      this.isConnected = true;
      this.link.joined();
      if (!this.isLoading) showCard();
    } else if (event.type === "left") {
      this.#reason = `Disconnected: ${event.reason}.`;
      this.link.drop();
    } else if (event.type === "entered") {
      this.renderer?.clear();
      this.streaming.phase = "loading";
      this.client.setView({ radius: NEAR_RADIUS });
    } else if (event.type === "edit-sent") {
      this.meter.editSent(event.position);
      this.renderer?.culling.hurry();
      this.#hasEdited = true;
    } else if (event.type === "edit-answered") {
      this.meter.editAnswered();
    }
  }

  /** @param {number} radius */
  setRadius(radius) {
    this.radius = radius;
    if (this.isLoading) return;
    this.client.setView({ radius });
    this.streaming.fill();
  }

  /** What to call the world that is played. */
  get title() {
    return (this.link instanceof SoloLink && this.link.title) || this.client.session().world;
  }

  /** Whether the loading card is up. */
  get isLoading() {
    return this.streaming.phase === "loading";
  }

  /** The bytes of every WebAssembly memory, and of what the GPU holds. */
  get memoryBytes() {
    const others = this.client.world.workers.memoryBytes + this.link.memoryBytes;
    return memoryBytes() + others + (this.renderer?.bytes ?? 0);
  }

  /** @param {() => void} [draw] */
  #advance(draw) {
    const { client, meter } = this;
    const start = performance.now();
    const seconds = (start - this.#advanced) / 1000;
    this.#advanced = start;
    const input = meter.route === undefined ? this.ui.controls.input() : meter.steer(this.#body);
    Object.assign(this.ui.controls.look, { yaw: input.yaw, pitch: input.pitch });
    // Until the server has said where the player looks, the controls must not turn it.
    const { landed } = client.frame(seconds, this.ui.hasLook ? input : {});
    this.#body = client.body;
    if (landed && landed > 0.5) this.#land();
    this.#exchange();
    this.ui.update();
    if (start - this.#memoryChecked > 1000) this.#checkMemory();

    // Streaming gets the time that drawing leaves, but the player's edit shows in this frame.
    if (this.#hasEdited) this.#stream(performance.now());
    this.#hasEdited = false;
    draw?.();
    this.streaming.proceed(draw ? meter.spent + performance.now() - start : 0);
  }

  /**
   * Hands out jobs and uploads meshes. Each makes some progress, however late it is.
   * @param {number} deadline
   */
  #stream(deadline) {
    const { world, eye } = this.client;
    // A world is not shown in looks that are about to be replaced.
    if (this.isLoading && this.packs.pending) return false;
    const status = world.update({ budget: Math.max(0, deadline - performance.now()) / 2 });
    const isUploaded = this.renderer?.upload(world, eye, deadline);
    const isIdle = status === "done" && !!isUploaded;
    if (this.isLoading && this.isConnected) this.#showProgress(isIdle);
    return isIdle;
  }

  #land() {
    const [{ world }, body] = [this.client, this.#body];
    const under = world.getBlock(cellAt({ ...body.position, y: body.position.y - 0.2 }));
    this.sounds.play(world.blocks.name(under).split("[")[0]);
  }

  /** @param {boolean} isIdle */
  #showProgress(isIdle) {
    const { wanted, loaded, published } = this.client.world.progress();
    if (isIdle && wanted > 0 && published === wanted && this.client.prediction === "predicted") {
      this.streaming.fill();
      this.setRadius(this.radius);
      showCard();
    } else {
      const detail = `${loaded} of ${wanted} sections here, ${published} lit and meshed`;
      showCard(
        `Entering ${this.title ?? "the world"}`,
        detail,
        (loaded + published) / (2 * wanted || 1),
      );
    }
  }

  /** Lowers the render distance to what has fitted so far, once the budget is spent. */
  #checkMemory() {
    this.#memoryChecked = performance.now();
    const { world } = this.client;
    // WebAssembly memory never shrinks, so the cheap figure cannot tell when there is room again.
    if (this.isLoading || this.memoryBytes < FLAGS.memoryBudget) return;
    const used =
      world.memoryBytes() * (this.link.memoryBytes ? 2 : 1) + (this.renderer?.meshes.bytes ?? 0);
    const { wanted, loaded } = world.progress();
    const fitting = Math.floor(
      0.9 * Math.sqrt(((loaded / wanted) * FLAGS.memoryBudget) / used) * this.radius,
    );
    if (used > FLAGS.memoryBudget && this.radius > 2) {
      warn(
        `A render distance of ${this.radius} does not fit in memory, so it is now ${Math.max(2, fitting)}.`,
      );
      this.setRadius(Math.max(2, fitting));
      this.#memoryChecked += 3000;
    }
  }

  #draw() {
    const { client, canvas, settings, renderer } = this;
    if (!renderer || this.isLoading || this.gl.isContextLost()) return;
    const scale = Math.min(devicePixelRatio, 2);
    const [width, height] = [innerWidth, innerHeight].map((side) =>
      Math.max(1, Math.round(side * scale)),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });

    const { world, eye, target } = client;
    const [mood, seconds, others] = [
      this.#mood,
      (this.#advanced - this.#drawn) / 1000,
      client.others(),
    ];
    this.#drawn = this.#advanced;
    mood.day = eased(mood.day, +!settings.night, seconds);
    mood.eyeSky = eased(mood.eyeSky, (world.sampleLight(eye)?.sky ?? 15) / 15, seconds);
    mood.fov = eased(mood.fov, this.#body.sprinting ? 78 : 70, 2 * seconds);
    const wet = world
      .overlaps(eye, { x: eye.x + 1e-3, y: eye.y + 1e-3, z: eye.z + 1e-3 })
      .find(({ kind }) => kind === "fluid");
    const matrix = renderer.draw(world, {
      ...mood,
      eye,
      look: this.ui.controls.look,
      radius: this.radius,
      shadows: settings.shadows,
      fluid: (wet && world.blocks.facts(wet.block).fluid?.kind) ?? "none",
      figures: [
        ...this.#figures.boxes(others, world, eye),
        ...boxesOfColliders(client.colliders(), world, eye),
      ],
      outline: target?.kind === "block" ? outlineOf(world.blocks, target) : [],
    });
    this.ui.labels.place(others, eye, matrix);
  }
}
