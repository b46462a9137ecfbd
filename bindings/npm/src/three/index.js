export { FirstPersonControls } from "./controls.js";
export { WorldGroup } from "./group.js";
export { VoxelMaterial } from "./material.js";
