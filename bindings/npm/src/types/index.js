// The package's types. These modules hold no code.

export * from "../generated/types.js";
export * from "./bodies.js";
export * from "./files.js";
export * from "./meshes.js";
export * from "./net.js";
export * from "./resources.js";
export * from "./saves.js";
export * from "./world.js";
