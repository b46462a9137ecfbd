// The peers are installed only for a race, so the check of these scripts takes them as untyped.

declare module "ao-mesher";
declare module "mineflayer-pathfinder";
declare module "ndarray";
declare module "prismarine-physics";
declare module "prismarine-registry";
declare module "vec3";
