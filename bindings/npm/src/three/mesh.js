import { Mesh } from "three";
import { VoxelMaterial } from "./material.js";

/** @import { Object3D, WebGLRenderer } from "three" */

/** One layer of a section or of a falling block. */
export class LayerMesh extends Mesh {
  /** @param {WebGLRenderer} renderer */
  onBeforeRender(renderer) {
    if (this.material instanceof VoxelMaterial) this.material.prepare(renderer);
  }

  /**
   * Casts and receives shadows as another object does. What is translucent casts none.
   * @param {Pick<Object3D, "castShadow" | "receiveShadow">} model
   */
  shadeLike({ castShadow, receiveShadow }) {
    const { material } = this;
    this.castShadow =
      castShadow && !(/** @type {{ transparent?: boolean }} */ (material).transparent);
    this.receiveShadow = receiveShadow;
    const isCutOut = material instanceof VoxelMaterial && material.alphaTest > 0;
    const shadows = isCutOut ? material.shadowMaterials() : undefined;
    this.customDepthMaterial = shadows?.depth;
    this.customDistanceMaterial = shadows?.distance;
    return this;
  }

  /**
   * @param {this} source
   * @param {boolean} [recursive]
   */
  copy(source, recursive) {
    return super.copy(source, recursive).shadeLike(source);
  }
}
