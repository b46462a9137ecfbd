// The loop: controls and messages go to the client, and its world goes to the view.

import { Client, VoxrtError } from "voxrt";
import { Distance, NEAR_RADIUS } from "./distance.js";
import { Loading } from "./loading.js";
import { Meter } from "./meter.js";
import { Connection } from "./net/connection.js";
import { keptToken } from "./net/token.js";
import { PackStack } from "./packs/stack.js";
import { Atlas } from "./render/atlas.js";
import { Route } from "./route.js";
import { changeSettings, guestName } from "./settings.js";
import { wearRemembered } from "./skin.js";
import { whenSoundIsAllowed } from "./sounds.js";
import { Streaming } from "./streaming.js";
import { Interface } from "./ui/interface.js";
import { warn } from "./ui/notices.js";
import { View } from "./view.js";

/** @import { ClientEvent } from "voxrt" */
/** @import { Assets, Manifest } from "./net/packages.js" */
/** @import { Sounds } from "./sounds.js" */
/** @import { Settings } from "./settings.js" */

/** With no frame for this many ms, the game goes on between frames. */
const LONGEST_PAUSE_MS = 22;

export class Game {
  meter = new Meter();
  streaming = new Streaming(
    (message) => this.connection.hear(message),
    (deadline) => this.#stream(deadline),
  );
  /** There are none until the browser allows them. @type {Sounds | undefined} */
  sounds;
  #advanced = performance.now();
  #hasEdited = false;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{ settings: Settings, assets: Assets, manifest?: Manifest }} start With no server's
   *   manifest, the player plays alone.
   */
  constructor(gl, { settings, assets, manifest }) {
    this.gl = gl;
    this.canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    this.settings = settings;
    this.client = newClient(settings, manifest && keptToken());
    /** The player's, as of the last tick. */
    this.body = this.client.body;
    const { world } = this.client;
    this.packs = new PackStack(world, assets, { changed: () => this.#notePacks(), warn });
    this.atlas = new Atlas(world, this.packs, assets.snippets);
    whenSoundIsAllowed(assets.sounds, (sounds) => {
      this.sounds = sounds;
    });
    wearRemembered(this.client);
    this.distance = new Distance(this);
    this.loading = new Loading(this);
    this.route = new Route(this.client, this.meter);
    this.view = new View(this);
    this.ui = new Interface(this);
    this.packs.start();
    this.connection = new Connection(this, manifest);
    this.#startLoop();
  }

  get renderer() {
    return this.view.renderer;
  }

  /** The render distance in use. */
  get radius() {
    return this.distance.radius;
  }

  /** Whether the loading card is up. */
  get isLoading() {
    return this.loading.isShown;
  }

  /** @param {ClientEvent} event */
  handle(event) {
    if (event.type === "joined") {
      this.distance.apply();
    } else if (event.type === "entered") {
      this.renderer?.clear();
      this.route.stop();
      this.loading.begin();
    } else if (event.type === "edit-sent") {
      this.meter.editSent(event.position);
      this.renderer?.culling.hurry();
      this.#hasEdited = true;
    } else if (event.type === "edit-answered") {
      this.meter.editAnswered(event.position);
    } else if (event.type === "sound" && !this.isLoading) {
      this.sounds?.play(event.sound, this.client.world.blocks);
    }
    this.ui.handle(event);
  }

  #startLoop() {
    const frame = () => {
      requestAnimationFrame(frame);
      this.meter.time(() => this.#advance({ isFrame: true }));
      this.meter.endFrame();
    };
    requestAnimationFrame(frame);
    // Where frames are rare, as with no GPU, the player and the loading must not wait for them.
    setInterval(() => {
      if (performance.now() - this.#advanced <= LONGEST_PAUSE_MS) return;
      this.meter.time(() => this.#advance({ isFrame: false }));
    }, 8);
  }

  /** @param {{ isFrame: boolean }} occasion */
  #advance({ isFrame }) {
    const start = performance.now();
    this.#play((start - this.#advanced) / 1000);
    this.#advanced = start;
    this.connection.exchange();
    this.loading.update();
    this.distance.keepWithinMemory();
    this.ui.update();

    // Streaming gets the time that drawing leaves, but the player's edit shows in this frame.
    if (this.#hasEdited) this.#stream(performance.now());
    this.#hasEdited = false;
    if (isFrame && !this.isLoading) this.view.draw(start);
    this.streaming.proceed(isFrame ? this.meter.spent + performance.now() - start : 0);
  }

  /** @param {number} seconds */
  #play(seconds) {
    const { controls, hasLook } = this.ui;
    controls.poll(seconds);
    const input = this.route.isActive ? this.route.steer(this.body) : controls.input();
    Object.assign(controls.look, { yaw: input.yaw, pitch: input.pitch });
    this.view.steerCamera();
    // Until the server has said where the player looks, the controls must not turn it.
    this.client.frame(seconds, hasLook ? input : {});
    this.body = this.client.body;
    this.sounds?.follow(this.client.camera, this.settings.volume);
  }

  /**
   * Hands out jobs and uploads meshes, and says whether none are left. Each makes some progress,
   * however late it is.
   * @param {number} deadline
   */
  #stream(deadline) {
    const { world, eye } = this.client;
    // A world is not shown in looks that are about to be replaced.
    if (!this.loading.isReady && this.packs.pending) return false;
    const status = world.update({ budget: Math.max(0, deadline - performance.now()) / 2 });
    const isUploaded = this.renderer?.upload(world, eye, deadline);
    const isIdle = status === "done" && !!isUploaded;
    this.loading.noteWork(isIdle);
    return isIdle;
  }

  #notePacks() {
    this.ui.showPacks();
    if (this.loading.isReady) this.streaming.fill();
  }
}

/**
 * A name that the browser has kept may be one that no server takes, and is then replaced.
 * @type {(settings: Settings, token?: Uint8Array) => Client}
 */
function newClient(settings, token) {
  const options = {
    token,
    view: { radius: NEAR_RADIUS },
    predictEdits: true,
    worldOptions: { workers: true, colouredLight: true },
  };
  try {
    return new Client({ ...options, name: settings.name });
  } catch (error) {
    if (!(error instanceof VoxrtError)) throw error;
    const name = guestName();
    const client = new Client({ ...options, name });
    changeSettings(settings, { name });
    warn(`You play as ${name}, because ${error.message}.`);
    return client;
  }
}
