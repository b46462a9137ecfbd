// Only because this example sits next to the package's source, and does not install it.

import { fileURLToPath } from "node:url";

const source = (/** @type {string} */ file) =>
  fileURLToPath(new URL(`../../bindings/npm/src/${file}`, import.meta.url));

export default {
  resolve: { alias: { "voxrt/three": source("three/index.js"), voxrt: source("index.js") } },
};
