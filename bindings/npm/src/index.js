/// <reference lib="esnext.disposable" preserve="true" />

export { BlockTable, UNKNOWN } from "./blocks.js";
export { Client } from "./client.js";
export { Clock, lookDirection, lookFromDirection } from "./clock.js";
export { VoxrtError } from "./error.js";
export { Figures, PlayerCamera } from "./figures.js";
export { fileKind } from "./files.js";
export { sha256 } from "./hash.js";
export { IndexedDbStorage } from "./indexeddb.js";
export { JavaReader } from "./java/reader.js";
export { JobRunner } from "./jobs.js";
export { Mesher } from "./mesher.js";
export { shaderSource, sortTriangles, transferList, translucentOrder } from "./meshes.js";
export { Server } from "./server.js";
export { Skin } from "./skin.js";
export { cellAt, convertCell, convertVector, sectionAt } from "./space.js";
export { MemoryStorage } from "./storage.js";
export { OPEN_SKY, Terrain } from "./terrain.js";
export * from "./types/index.js";
export { init, memoryBytes } from "./wasm.js";
export { World } from "./world.js";

// Only voxrt makes these, so they are offered as types alone.
/** @typedef {import("./blocks.js").Blocks} Blocks */
/** @typedef {import("./body.js").Body} Body */
/** @typedef {import("./clip.js").Clip} Clip */
/** @typedef {import("./collider.js").Collider} Collider */
/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./path.js").Path} Path */
/** @typedef {import("./resources.js").Resources} Resources */
/** @typedef {import("./viewer.js").Viewer} Viewer */
