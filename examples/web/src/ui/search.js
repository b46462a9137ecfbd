// Finds the blocks and the states that some words ask for, the plainest first.

import { BUCKET, labelOf } from "./items.js";

/** @import { Blocks } from "voxrt" */

/**
 * @typedef {object} Found
 * @property {string} name That of a block, of a state or of the bucket.
 * @property {string} label The block, and the properties that differ from its default or were asked for.
 */

/**
 * A state's block, and its properties, each such as `facing=east`.
 * @param {string} state
 */
function partsOf(state) {
  const [block, ...properties] = state.split(/[[,\]]/).filter(Boolean);
  return { block, properties };
}

export class Search {
  /** The name of every state, once a search has needed them. @type {string[]} */
  #states = [];
  /** The properties of each block's default state. @type {Map<string, string[]>} */
  #defaults = new Map();

  /** The table has changed, so ids may have other names. */
  forget() {
    this.#states = [];
    this.#defaults.clear();
  }

  /**
   * With no words, it gives each block once.
   * @type {(blocks: Blocks, text: string) => Found[]}
   */
  find(blocks, text) {
    const words =
      text
        .toLowerCase()
        .replace("minecraft:", "")
        .match(/[^\s,[\]]+/g) ?? [];
    const matches = (/** @type {string} */ name) => words.every((word) => name.includes(word));
    const plain = [BUCKET, ...blocks.blockNames()]
      .filter((name) => matches(`${name} ${labelOf(name)}`) && !/(^|_)air$/.test(name))
      .map((name) => ({ name, label: labelOf(name) }));
    if (!words.length) return plain;
    plain.sort((a, b) => a.name.length - b.name.length);

    for (let id = this.#states.length; id < blocks.size; id++) this.#states.push(blocks.name(id));
    const states = this.#states
      .filter((name) => /[[#]/.test(name) && matches(name))
      .map((name) => this.#rank(blocks, name, words))
      .sort((a, b) => a.blockLength - b.blockLength || a.oddities - b.oddities);
    return [...plain, ...states];
  }

  /**
   * The shorter a block's name, the less of it was not asked for. An *oddity* is a property that
   * differs from the block's default.
   * @param {Blocks} blocks
   * @param {string} name
   * @param {string[]} words
   */
  #rank(blocks, name, words) {
    const { block, properties } = partsOf(name);
    const defaults = this.#defaults.get(block) ?? partsOf(blocks.name(blocks.id(block))).properties;
    this.#defaults.set(block, defaults);
    const isOdd = (/** @type {string} */ property) => !defaults.includes(property);
    const isAsked = (/** @type {string} */ property) =>
      words.some((word) => !block.includes(word) && property.includes(word));
    const shown = properties.filter((property) => isOdd(property) || isAsked(property));
    return {
      name,
      label: [labelOf(block), ...shown].join(" "),
      blockLength: block.length,
      oddities: properties.filter(isOdd).length,
    };
  }
}
