// A server's packages: fetched, checked and cached. They hold data only, and never run as script.

import { sha256 } from "voxrt";
import { formerWearers, pathOfTexture } from "../packs/trials.js";
import { ask, failAsUnreachable } from "./server.js";

/** @import { Pack } from "../packs/files.js" */
/** @import { Wearer } from "../packs/trials.js" */

const MIB = 1 << 20;
const LIMITS = { file: 64 * MIB, total: 128 * MIB, cachedFiles: 512 };

/**
 * @typedef {{ path: string, url: string, kind: string, size: number, sha256: string }} Entry
 * @typedef {{ packages: { name: string, files: Entry[] }[] }} Manifest
 * @typedef {object} Snippet
 * @property {string} name That of the texture which it shades.
 * @property {string} source
 * @property {Wearer[]} [wearers] What it shades besides, if that is a former name.
 * @typedef {object} Assets
 * @property {Pack[]} resourcePacks The zips.
 * @property {Pack[]} loosePacks The loose images of each package, as a resource pack.
 * @property {string[]} looseTextures The names of those images, in lower case.
 * @property {Snippet[]} snippets
 * @property {Map<string, ArrayBuffer>} sounds By the name of their block.
 */

/** @returns {Assets} */
export const noAssets = () => ({
  resourcePacks: [],
  loosePacks: [],
  looseTextures: [],
  snippets: [],
  sounds: new Map(),
});

/**
 * Reads no more than the manifest promised, and checks it.
 * @param {Response} response
 * @param {Entry} entry
 */
async function verified(response, { path, size, sha256: promised }) {
  if (!response.ok || !response.body)
    throw new Error(`${path} could not be fetched (${response.status})`);
  const [bytes, reader] = [new Uint8Array(size), response.body.getReader()];
  let length = 0;
  const next = () => reader.read().catch(failAsUnreachable);
  for (let part = await next(); !part.done; part = await next()) {
    length += part.value.length;
    if (length > size) break;
    bytes.set(part.value, length - part.value.length);
  }
  await reader.cancel();
  if (length !== size) throw new Error(`${path} does not have the size that the manifest gives`);
  const digest = sha256(bytes);
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== promised) {
    throw new Error(`${path} does not have the SHA-256 that the manifest gives`);
  }
  return bytes.buffer;
}

/**
 * @param {Entry} entry
 * @param {Cache | undefined} cache
 */
async function obtain(entry, cache) {
  const key = `packages/by-hash/${encodeURIComponent(entry.sha256)}`;
  const cached = await cache?.match(key);
  try {
    const bytes = await verified(cached ?? (await ask(entry.url, { mode: "same-origin" })), entry);
    // A full disk only means that the file is fetched again next time.
    if (!cached) await cache?.put(key, new Response(bytes)).catch(() => {});
    return bytes;
  } catch (error) {
    await cache?.delete(key);
    throw error;
  }
}

/** @type {(files: Map<string, ArrayBuffer>, name: string, png: ArrayBuffer) => typeof files} */
function addImage(files, name, png) {
  // In a resource pack, such a name is taken for a map of normals or shine, unless a model wears it.
  if (/_[ns]$/i.test(name)) {
    const box = { from: [0, 0, 0], to: [16, 16, 16], faces: { up: { texture: "#all" } } };
    const model = JSON.stringify({ textures: { all: `block/${name}` }, elements: [box] });
    files.set(`assets/voxrt/models/block/${name}.json`, new TextEncoder().encode(model).buffer);
  }
  return files.set(pathOfTexture(name), png);
}

/**
 * A snippet under a former name follows an image of that name. With none, it must find its blocks.
 * @param {Assets} assets
 */
async function addFormerWearers({ snippets, looseTextures }) {
  const bare = snippets.filter(({ name }) => !looseTextures.includes(name.toLowerCase()));
  if (!bare.length) return;
  const wearers = await formerWearers(bare.map(({ name }) => name));
  for (const snippet of bare) snippet.wearers = wearers.get(snippet.name);
}

/**
 * @param {Manifest} manifest
 * @param {(done: number, total: number) => void} onProgress In bytes.
 */
export async function loadPackages(manifest, onProgress) {
  // Block packs come from the server itself, with its worlds.
  const entries = manifest.packages
    .flatMap(({ name, files }) => files.map((file) => ({ ...file, owner: name })))
    .filter(({ kind }) => kind !== "pack");
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  const large = entries.find(
    ({ size }) => !(Number.isInteger(size) && size >= 0 && size <= LIMITS.file),
  );
  if (large) throw new Error(`${large.path} is over the limit of 64 MiB for a file`);
  if (total > LIMITS.total) throw new Error("together they are over the limit of 128 MiB");

  // There is no cache over plain HTTP, and a private window may have none.
  const cache = await globalThis.caches?.open("voxrt-packages").catch(() => undefined);
  const assets = noAssets();
  /** By package. @type {Map<string, Map<string, ArrayBuffer>>} */
  const images = new Map();
  let done = 0;
  for (const entry of entries) {
    onProgress(done, total);
    const [bytes, name] = [await obtain(entry, cache), entry.path.replace(/^.*\/|\.[^.]*$/g, "")];
    const text = () => new TextDecoder().decode(bytes);
    if (entry.kind === "resources") {
      assets.resourcePacks.push({ name: `${entry.owner}/${entry.path}`, bytes });
    }
    if (entry.kind === "texture") {
      const files = images.get(entry.owner) ?? new Map();
      images.set(entry.owner, addImage(files, name, bytes));
      assets.looseTextures.push(name.toLowerCase());
    }
    if (entry.kind === "sound") assets.sounds.set(name, bytes);
    if (entry.kind === "shader") {
      const names = [...text().matchAll(/^\s*vec3\s+shade_(\w+)/gm)].map((match) => match[1]);
      assets.snippets.push(...names.map((name, index) => ({ name, source: index ? "" : text() })));
    }
    done += entry.size;
  }
  assets.loosePacks = Array.from(images, ([name, files]) => ({ name, files }));
  await addFormerWearers(assets);
  const oldest = ((await cache?.keys()) ?? []).slice(0, -LIMITS.cachedFiles);
  await Promise.all(oldest.map((key) => cache?.delete(key)));
  return assets;
}
