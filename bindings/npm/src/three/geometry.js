import { BufferAttribute, BufferGeometry } from "three";

/** @import { Triangles } from "../types/index.js" */

/** @param {Triangles} triangles */
export function geometryOf({ positions, normals, uvs, colours, light, lightColours, indices }) {
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setAttribute("color", new BufferAttribute(colours, 4))
    .setAttribute("voxelLight", new BufferAttribute(light, 4, true))
    .setIndex(new BufferAttribute(indices, 1));
  if (lightColours.length) {
    geometry.setAttribute("voxelLightColour", new BufferAttribute(lightColours, 4, true));
  }
  return geometry;
}
