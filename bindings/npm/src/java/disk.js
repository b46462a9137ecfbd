// The files of the machine, in Node. They are read at once, so no call is made twice.

import { ABSENT, visiting } from "./host.js";

/** @import { HostFiles, Visit } from "./host.js" */

/** A call keeps at most so many files open. */
const MOST_OPEN = 16;

/** @implements {HostFiles} */
export class DiskFiles {
  #fs;

  /** @param {any} fs Node's module. */
  constructor(fs) {
    this.#fs = fs;
  }

  /** @type {HostFiles["serve"]} */
  // biome-ignore lint/correctness/useYield: a disk is never waited for
  *serve(call) {
    const visit = new DiskVisit(this.#fs);
    try {
      return visiting(visit, call);
    } finally {
      visit.closeAll();
    }
  }
}

/** @implements {Visit} */
class DiskVisit {
  #fs;
  /** @type {Map<string, number>} */
  #descriptors = new Map();

  /** @param {any} fs */
  constructor(fs) {
    this.#fs = fs;
  }

  /** @param {string} folder */
  list(folder) {
    /** @type {any[]} */
    const entries = failingInWords(() => this.#fs.readdirSync(folder, { withFileTypes: true }));
    return entries.map((entry) => {
      const isLink = entry.isSymbolicLink();
      const isFolder = isLink ? this.isFolder(`${folder}/${entry.name}`) : entry.isDirectory();
      return isFolder ? `${entry.name}/` : entry.name;
    });
  }

  /** @param {string} path */
  isFolder(path) {
    try {
      return this.#fs.statSync(path).isDirectory();
    } catch {
      return false;
    }
  }

  /** @param {string} file */
  sizeOf(file) {
    return failingInWords(() => this.#fs.fstatSync(this.#open(file)).size);
  }

  /** @type {Visit["read"]} */
  read(file, offset, buffer) {
    failingInWords(() => {
      for (let filled = 0; filled < buffer.length; ) {
        const rest = buffer.subarray(filled);
        const count = this.#fs.readSync(this.#open(file), rest, 0, rest.length, offset + filled);
        if (!count) throw new Error("it has become shorter");
        filled += count;
      }
    });
  }

  closeAll() {
    for (const descriptor of this.#descriptors.values()) this.#fs.closeSync(descriptor);
    this.#descriptors.clear();
  }

  /** @param {string} file */
  #open(file) {
    if (!this.#descriptors.has(file)) {
      if (this.#descriptors.size === MOST_OPEN) this.closeAll();
      // A pipe or a device could keep us waiting for ever.
      if (!this.#fs.statSync(file).isFile()) throw new Error("it is not a plain file");
      this.#descriptors.set(file, this.#fs.openSync(file, "r"));
    }
    return this.#descriptors.get(file);
  }
}

/** @type {<T>(work: () => T) => T} */
function failingInWords(work) {
  try {
    return work();
  } catch (error) {
    const { code, message } = /** @type {Error & { code?: string }} */ (error);
    throw code === "ENOENT" ? ABSENT : message;
  }
}
