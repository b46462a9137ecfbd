import { BufferAttribute, BufferGeometry, InstancedBufferAttribute } from "three";
import { VoxelMaterial } from "./material.js";

/** @import { Material } from "three" */
/** @import { Triangles, Vec3 } from "../types/index.js" */

/**
 * Notes which way each corner of a level quad lies from its middle, in the spare byte of its light:
 * 1, and 1 more for east, and 2 more for south. The shaders grow far floors that way.
 * @param {Triangles} triangles
 */
function markLevelCorners({ positions, light, ends }) {
  const [, endOfLevel] = ends;
  for (let vertex = 0; vertex < (endOfLevel / 6) * 4; vertex++) {
    const [own, opposite] = [3 * vertex, 3 * (vertex ^ 2)];
    const isEast = positions[own] > positions[opposite];
    const isSouth = positions[own + 2] > positions[opposite + 2];
    light[4 * vertex + 3] = 1 + Number(isEast) + 2 * Number(isSouth);
  }
}

/**
 * @param {Triangles} triangles
 * @param {Vec3} section Where they are in the world, by which their textures are turned.
 * @param {Material} material
 * @param {boolean} hasAtlas
 */
export function geometryOf(triangles, { x, y, z }, material, hasAtlas) {
  const { positions, normals, uvs, colours, tintColours, light, lightColours } = triangles;
  // What translucent quads shared would be blended twice.
  if (!material.transparent) markLevelCorners(triangles);
  const tint = new BufferAttribute(tintColours, 4, true);
  // A stock material multiplies its map by `color`. A `VoxelMaterial` picks for each surface.
  const isColourTint = hasAtlas && !(material instanceof VoxelMaterial);
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setAttribute("color", isColourTint ? tint : new BufferAttribute(colours, 4))
    .setAttribute("voxelTint", tint)
    .setAttribute("voxelLight", new BufferAttribute(light, 4, true))
    .setAttribute("voxelTexture", new BufferAttribute(new Float32Array(triangles.textures), 1))
    // One value for all vertices. A uniform cannot differ between meshes that share a material.
    .setAttribute("voxelSection", new InstancedBufferAttribute(Float32Array.of(x, y, z), 3))
    .setIndex(new BufferAttribute(triangles.indices, 1));
  if (lightColours.length) {
    geometry.setAttribute("voxelLightColour", new BufferAttribute(lightColours, 4, true));
  }
  return geometry;
}
