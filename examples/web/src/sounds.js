// The sounds that packages bring, each named for the block that makes it.

export class Sounds {
  /** A browser allows sound only after the player has done something. @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #decoded = new Map();

  /** @param {Map<string, ArrayBuffer>} files */
  constructor(files) {
    this.files = files;
  }

  /** @param {string} block */
  async play(block) {
    const file = this.files.get(block);
    if (!file || navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext();
    if (!this.#decoded.has(block)) this.#decoded.set(block, this.#context.decodeAudioData(file));
    const source = new AudioBufferSourceNode(this.#context, {
      buffer: await this.#decoded.get(block),
    });
    source.connect(this.#context.destination);
    source.start();
  }
}
