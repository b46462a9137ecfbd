// What `VoxelMaterial` needs under `WebGPURenderer`, which takes nodes in place of shader code. It draws
// as glsl.js does, whose comments hold here too. This file is loaded on first use.

import * as typed from "three/tsl";
import { shaderSource } from "../meshes.js";
import { TILES_IN_A_ROW } from "./textures.js";

/** @import { VoxelMaterial } from "./material.js" */

/** @typedef {any} Node Its declared types differ from one release of three.js to the next. */

/** @type {Record<string, Node>} */
const {
  attribute,
  cameraProjectionMatrix,
  modelViewMatrix,
  positionLocal,
  code,
  float,
  Fn,
  glslFn,
  If,
  int,
  ivec2,
  ivec3,
  materialColor,
  mix,
  reference,
  select,
  smoothstep,
  textureLoad,
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
  wgslFn,
} = typed;

/** @type {(node: Node) => Node} */
const atCentroid = (node) => varying(node).setInterpolation("perspective", "centroid");

/** @type {(node: Node) => Node} */
const flat = (node) => varying(node).setInterpolation("flat", "either");

/**
 * The library's `vxr_turned`, in the language of a backend.
 * @param {boolean} isWgsl
 */
function turnedIn(isWgsl) {
  const body = "{ return vxr_turned(tile, point, cell); }";
  if (!isWgsl) {
    const library = code(shaderSource("glsl"));
    return glslFn(`vec2 voxelTurned(uvec4 tile, vec2 point, ivec3 cell) ${body}`, [library]);
  }
  // The table of packed quads is never read here, but it must be declared.
  const library = code(`var<private> vxr_table: array<vec4u, 1>;\n${shaderSource("wgsl")}`);
  return wgslFn(`fn voxelTurned(tile: vec4u, point: vec2f, cell: vec3i) -> vec2f ${body}`, [
    library,
  ]);
}

/** @type {(material: VoxelMaterial, hasColouredLight: boolean, isTextured: Node) => Node} */
function lightOf(material, hasColouredLight, isTextured) {
  const [sky, block, ambient] = ["skyLight", "blockLight", "ambient"].map((name) =>
    reference(name, "color", material),
  );
  const [levels, normal] = [attribute("voxelLight", "vec4"), attribute("normal", "vec3")];
  const colour = hasColouredLight ? attribute("voxelLightColour", "vec4").rgb : levels.yyy;
  const linear = vec4(colour, levels.x);
  const level = linear.div(linear.mul(-3).add(4));
  const fromSky = vec3(sky).mul(level.a);
  const fromElsewhere = vec3(block).mul(level.rgb).add(vec3(ambient));
  const open = mix(0.4, 1, levels.z);
  const gameSide = normal.mul(normal).dot(vec3(0.6, normal.y.sign().mul(0.25).add(0.75), 0.8));
  const onTexture = fromSky.add(fromElsewhere).div(1.25).min(1).mul(gameSide.mul(open).pow(2.2));
  const side = normal.y.mul(0.3).add(0.7).sub(normal.x.abs().mul(0.1));
  const onColour = fromSky.mul(side).add(fromElsewhere).min(1.25).mul(open);
  return mix(onColour, onTexture, float(isTextured));
}

/** @type {(array: Node, tile: Node, turned: Node, repeatsInPixel: Node) => Node} */
function texelOf(array, tile, turned, repeatsInPixel) {
  const [corner, place] = [int(tile.x), int(tile.y)];
  const side = float(place.bitAnd(0xffff));
  const inTile = turned.mul(side).floor().min(side.sub(1));
  const point = vec2(float(corner.bitAnd(0xffff)), float(corner.shiftRight(16)))
    .add(inTile)
    .toVar();
  /** @param {Node} level */
  const texelAt = (level) => {
    const shrunk = float(int(1).shiftLeft(int(level)));
    const start = vec2(float(1).sub(float(2).div(shrunk)), 1)
      .mul(array.width)
      .mul(level.min(1));
    const at = ivec2(start.add(point.add(0.5).div(shrunk)));
    return textureLoad(array.texels, at).depth(place.shiftRight(16).bitAnd(255));
  };
  const level = repeatsInPixel.mul(side).clamp(1, side).log2().toVar();
  return mix(texelAt(level.floor()), texelAt(level.floor().add(1)), level.fract());
}

/** @type {(material: VoxelMaterial, surface: Record<string, Node>, blocksInPixel: Node) => Node} */
function patternOf(material, { cell, point, paint, leans }, blocksInPixel) {
  const start = cell.mul(16).floor().mod(256).mul(0.1031).fract();
  const speck = start.add(start.dot(start.zyx.add(31.32)));
  const roll = speck.x.add(speck.y).mul(speck.z).fract();
  const near = smoothstep(0.03, 0.12, blocksInPixel).oneMinus();
  const grain = reference("grain", "float", material);
  const shade = vec3(roll.sub(0.5).mul(2).mul(grain).mul(near).add(1));
  if (material.defines?.CUTOUT === undefined) return vec4(shade, paint.a);
  const texel = point.mul(vec2(1, -1)).fract().mul(16).floor();
  const isAboveBlade = leans.and(texel.y.greaterThan(texel.x.mul(7).mod(13).add(1)));
  const fromMiddle = texel.sub(7.5).abs();
  const isInFrame = paint.a.lessThan(0.99).and(fromMiddle.x.max(fromMiddle.y).lessThan(7));
  return vec4(shade, select(isAboveBlade.or(isInFrame), 0, 1));
}

/**
 * A vertex's position, with far floors grown.
 * @param {VoxelMaterial} material
 */
function grownPosition(material) {
  const corner = attribute("voxelLight", "vec4").w.mul(255).round().sub(1);
  const inView = modelViewMatrix.mul(vec4(attribute("position", "vec3"), 1)).xyz;
  const axes = [0, 1, 2].map((axis) => modelViewMatrix.element(axis).xyz);
  const fromEye = vec3(...axes.map((axis) => inView.dot(axis))).div(axes[0].dot(axes[0]));
  const focalLength = cameraProjectionMatrix
    .element(1)
    .y.mul(reference("canvasHeight", "float", material));
  const pixel = fromEye.length().mul(2).div(focalLength);
  const slant = vec2(fromEye.xy.length(), fromEye.zy.length()).div(fromEye.y.abs().max(0.01));
  const outward = vec2(corner.mod(2), corner.div(2).floor()).mul(2).sub(1);
  const grows = corner.greaterThan(-0.5).and(cameraProjectionMatrix.element(2).w.equal(-1));
  const growth = outward.mul(slant.mul(pixel).div(8).min(0.25)).mul(float(grows));
  return positionLocal.add(vec3(growth.x, 0, growth.y));
}

/**
 * Gives a material the properties that `WebGPURenderer` copies into a node material of its own.
 * @param {VoxelMaterial} material
 * @returns {{ update: () => void }} Its `update` catches up with the material's textures.
 */
export function addNodes(material) {
  const tiles = textureLoad(material.textures.tiles);
  const array = { texels: textureLoad(material.textures.array), width: uniform(0) };
  // As an attribute it would be the ninth, and WebGPU allows eight.
  const section = uniform(vec3(0)).onObjectUpdate((/** @type {Node} */ { object }) =>
    section.value.fromArray(object.geometry.attributes.voxelSection?.array ?? [0, 0, 0]),
  );

  const colorNode = Fn((/** @type {Node} */ _, /** @type {Node} */ { geometry, renderer }) => {
    const index = int(attribute("voxelTexture", "float"));
    const row = index.div(int(TILES_IN_A_ROW));
    const ownTile = textureLoad(tiles, ivec2(index.sub(row.mul(int(TILES_IN_A_ROW))), row));
    const isTextured = material.map ? int(1).equal(1) : ownTile.y.notEqual(0);
    const tint = vec4(attribute("voxelTint", "vec4").rgb, 1);
    const paint = material.vertexColors
      ? varying(select(isTextured, tint, attribute("color", "vec4")))
      : vec4(1);
    const light = atCentroid(
      lightOf(material, geometry.hasAttribute("voxelLightColour"), isTextured),
    );
    const lit = vec4(materialColor).mul(vec4(paint.rgb.mul(light), 1));
    if (material.map) return lit;

    const [uv, normal] = [attribute("uv", "vec2"), attribute("normal", "vec3")];
    const ownPoint = vec2(uv.x, uv.y.oneMinus());
    const ownCell = attribute("position", "vec3").sub(normal.mul(0.01));
    const [point, cell, tile] = [atCentroid(ownPoint), atCentroid(ownCell), flat(ownTile)];
    const leans = varying(normal.abs().dot(vec3(1))).greaterThan(1.01);
    const atCentre = varying(ownPoint);
    const repeatsInPixel = atCentre.dFdx().length().max(atCentre.dFdy().length()).toVar();
    const blocksInPixel = varying(ownCell).fwidth().length().toVar();

    const surface = vec4(repeatsInPixel, blocksInPixel, 0, 0).toVar();
    If(tile.y.notEqual(0), () => {
      const inWorld = ivec3(section).mul(16).add(ivec3(cell.floor()));
      const turned = turnedIn(!!renderer.backend.isWebGPUBackend)(tile, point.fract(), inWorld);
      surface.assign(texelOf(array, tile, turned, repeatsInPixel));
    }).Else(() => {
      surface.assign(patternOf(material, { cell, point, paint, leans }, blocksInPixel));
    });
    return lit.mul(surface);
  })();

  Object.assign(material, {
    colorNode,
    positionNode: grownPosition(material),
    /**
     * The node has the vertices' colours already, so the node material must not multiply by them.
     * @this {Node}
     * @param {Node} builder
     */
    setupDiffuseColor(builder) {
      this.vertexColors = false;
      Object.getPrototypeOf(this).setupDiffuseColor.call(this, builder);
    },
  });
  return {
    update() {
      tiles.value = material.textures.tiles;
      array.texels.value = material.textures.array;
      array.width.value = material.textures.array.image.width;
    },
  };
}
