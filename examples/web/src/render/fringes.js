// The painted side of a grass block has a fringe of grass. That side has no tint, so the mesh does
// not say what colour the grass has there.

/** @import { PackedMesh, World } from "voxrt" */

/** @type {(colour: number[]) => number} */
const wordOf = ([red, green, blue]) => red | (green << 8) | (blue << 16);

/**
 * Gives two words for each quad of a grass block: the grass's sRGB in its biome, and in plains.
 * @param {World} world
 * @returns {(mesh: PackedMesh, quad: number) => [number, number] | undefined}
 */
export function fringeColours(world) {
  const { blocks } = world;
  const grassBlock = blocks.id("grass_block");
  const inPlains = wordOf(blocks.facts(grassBlock).surfaces[0].tintColour);
  return ({ words, origin }, quad) => {
    // The manual's page on meshes lists a quad's bits.
    const place = words[8 * quad];
    const isSide = ((place >> 26) & 7) >= 2;
    if (!isSide || (words[8 * quad + 1] & 0xfffff) !== grassBlock) return;
    const [x, y, z] = [place & 63, (place >> 6) & 63, (place >> 12) & 63];
    const inBiome = world.getTint({ x: origin.x + x, y: origin.y + y, z: origin.z + z }, "grass");
    return inBiome ? [wordOf(inBiome), inPlains] : undefined;
  };
}
