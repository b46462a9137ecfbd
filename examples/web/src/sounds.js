// Plays the client's sounds around a listener who follows the camera.

import { axesOf, offset } from "./render/camera.js";

/** @import { Blocks, CameraView, Sound } from "voxrt" */

/** A sound is at its full volume within this many blocks, and fades to nothing at the other. */
const NEAR = 1.5;
const EARSHOT = 24;
/** In a crowd, any more sounds at once are left out. */
const MOST_VOICES = 24;
const FOLDER = new URL("../sounds/", import.meta.url);

export class Sounds {
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} */
  #decoded = new Map();
  #ear = { x: 0, y: 0, z: 0 };
  #voices = 0;
  #context;
  #output;
  #packaged;

  /**
   * @param {BaseAudioContext} context
   * @param {Map<string, ArrayBuffer>} packaged The files of the server's packages, by their names.
   */
  constructor(context, packaged) {
    this.#context = context;
    this.#packaged = packaged;
    this.#output = new GainNode(context);
    this.#output.connect(context.destination);
  }

  /**
   * Puts the listener where the camera is. It stays at the origin, since Web Audio's positions are
   * too coarse far from there, and each sound is placed from it.
   * @param {Pick<CameraView, "position" | "yaw" | "pitch">} camera
   * @param {number} volume From 0 to 1.
   */
  follow(camera, volume) {
    const { forward, up } = axesOf(camera);
    this.#ear = camera.position;
    // Firefox has no other way to turn a listener.
    this.#context.listener.setOrientation(forward[0], forward[1], forward[2], up[0], up[1], up[2]);
    this.#output.gain.value = volume;
  }

  /**
   * @param {Sound} sound
   * @param {Blocks} blocks
   */
  async play(sound, blocks) {
    const [positionX, positionY, positionZ] = offset(sound.position, this.#ear);
    const buffer = await this.#bufferOf(this.#nameOf(sound, blocks));
    if (!buffer || this.#voices >= MOST_VOICES) return;
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: sound.pitch });
    const place = new PannerNode(context, {
      positionX,
      positionY,
      positionZ,
      distanceModel: "linear",
      refDistance: NEAR,
      maxDistance: EARSHOT,
    });
    source
      .connect(new GainNode(context, { gain: sound.volume }))
      .connect(place)
      .connect(this.#output);
    source.onended = () => this.#voices--;
    this.#voices++;
    source.start();
  }

  /**
   * A package's file that is named for a block is the sound of landing on it.
   * @type {(sound: Sound, blocks: Blocks) => string}
   */
  #nameOf({ name, kind, block }, blocks) {
    const ground = kind === "land" && blocks.name(block).split("[")[0];
    return ground && this.#packaged.has(ground) ? ground : name;
  }

  /** @param {string} name */
  #bufferOf(name) {
    if (!this.#decoded.has(name)) {
      // A sound that no file has, or whose file cannot be read, is silent.
      this.#decoded.set(
        name,
        this.#decode(name).catch(() => undefined),
      );
    }
    return this.#decoded.get(name);
  }

  /** @param {string} name */
  async #decode(name) {
    const fetched = async () =>
      (await fetch(new URL(`${encodeURIComponent(name)}.wav`, FOLDER))).arrayBuffer();
    return this.#context.decodeAudioData(this.#packaged.get(name) ?? (await fetched()));
  }
}

/**
 * Makes the sounds once the player has done something, before which a browser allows none.
 * @type {(packaged: Map<string, ArrayBuffer>, onReady: (sounds: Sounds) => void) => void}
 */
export function whenSoundIsAllowed(packaged, onReady) {
  const waiting = new AbortController();
  const start = () => {
    if (!navigator.userActivation.hasBeenActive) return;
    waiting.abort();
    onReady(new Sounds(new AudioContext(), packaged));
  };
  for (const type of ["pointerup", "keydown", "gamepadconnected"]) {
    addEventListener(type, start, { signal: waiting.signal, capture: true });
  }
}
