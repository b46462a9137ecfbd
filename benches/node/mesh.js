// Both sides of `mesh-wasm`: the mesher as WebAssembly, and ao-mesher.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { serve, time } from "./answer.js";

const require = createRequire(import.meta.url);
const aoMesher = require("ao-mesher");
const ndarray = require("ndarray");
const pool = createRequire(require.resolve("ao-mesher"))("typedarray-pool");

const OPAQUE = 1 << 15;
const BYTES_PER_QUAD = 6 * 8;
/** Calls in one timing, to be well above the clock's grain. */
const CALLS = 4;

/** @type {any} The exports of `benches/wasm`. */
let voxrt;

/**
 * The sides of cells that ao-mesher's triangles cover.
 * @param {Uint8Array} vertices
 */
function facesOf(vertices) {
  let faces = 0;
  for (let quad = 0; quad < vertices.length; quad += BYTES_PER_QUAD) {
    const spans = [0, 1, 2].map((axis) => {
      const along = [0, 1, 2].map((vertex) => vertices[quad + 8 * vertex + axis] ?? 0);
      return Math.max(...along) - Math.min(...along) || 1;
    });
    faces += spans.reduce((a, b) => a * b);
  }
  return faces;
}

/**
 * @param {number[]} section
 * @param {number[]} cells
 */
function race([x, y, z], cells) {
  const values = Uint16Array.from(cells, (block) => block && block | OPAQUE);
  const array = ndarray(values, [18, 18, 18], [1, 324, 18]);
  const mesh = aoMesher(array) ?? new Uint8Array();
  const quads = [voxrt.mesh(x, y, z), mesh.length / BYTES_PER_QUAD];
  const faces = [voxrt.faces(), facesOf(mesh)];
  const ours = () => {
    for (let call = 0; call < CALLS; call++) voxrt.mesh(x, y, z);
  };
  const theirs = () => {
    const vertices = aoMesher(array);
    if (vertices) pool.freeUint8(new Uint8Array(vertices.buffer));
  };
  let [a, b] = [Infinity, Infinity];
  for (let turn = 0; turn < 3; turn++) {
    a = Math.min(a, time(ours) / CALLS, time(ours) / CALLS);
    b = Math.min(b, time(theirs), time(theirs));
  }
  return [a, b, ...quads, ...faces];
}

await serve((question) => {
  if (question.race) return race(question.race, question.cells);
  if (question.wasm) {
    voxrt = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(question.wasm))).exports;
    for (const emission of question.emissions) voxrt.add_block(emission);
  } else {
    for (const block of question.cells) voxrt.push_cell(block);
    voxrt.load(...question.load);
  }
  return [];
});
