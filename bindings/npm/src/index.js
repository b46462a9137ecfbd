/// <reference lib="esnext.disposable" preserve="true" />

export { Blocks, BlockTable, UNKNOWN } from "./blocks.js";
export { Body } from "./body.js";
export { Client } from "./client.js";
export { Clock, directionOf, lookAlong } from "./clock.js";
export { VoxrtError } from "./error.js";
export { fileKind } from "./files.js";
export { JobRunner } from "./jobs.js";
export { Mesher } from "./mesher.js";
export { shaderSource, sortTriangles, transferList, translucentOrder } from "./meshes.js";
export { Server } from "./server.js";
export { cellAt, convertCell, convertVector, sectionAt } from "./space.js";
export { OPEN_SKY, Terrain } from "./terrain.js";
export * from "./types/index.js";
export { Viewer } from "./viewer.js";
export { init, memoryBytes } from "./wasm.js";
export { Clip, World } from "./world.js";
