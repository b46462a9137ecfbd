// Files that people have, each with its right result.

import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import test from "node:test";
import { init, JavaReader, World } from "voxrt";
import { filesUnder, within } from "./java-worlds.js";
import { at, meshHash, nameAt } from "./support.js";

await init();

const FILES = join(import.meta.dirname, "../../../shared/files");
const NO_BLOCKS = ["air", "cave_air", "void_air", "structure_void"];
const skip = !existsSync(FILES) && "the files are not in ../shared/files";
const cases = skip ? [] : JSON.parse(readFileSync(join(FILES, "expected.json"), "utf8"));

/** A path as a browser would give it, with the folders that Bukkit keeps beside a world. */
function inBrowser(path) {
  if (statSync(path).isFile()) return new File([readFileSync(path)], basename(path));
  const folders = [path, `${path}_nether`, `${path}_the_end`].filter(existsSync);
  return new Map(folders.flatMap((it) => Object.entries(within(basename(it), filesUnder(it)))));
}

function optionsOf([option, value]) {
  if (option !== "--area") return option ? { dimension: value } : {};
  const [x0, z0, x1, z1] = value.split(",").map(Number);
  return { area: { min: at(x0, 0, z0), max: at(x1, 0, z1) } };
}

function parsed(state) {
  const [name, ...properties] = state.split(/[[,\]]/).filter(Boolean);
  return { name, properties };
}

/** How many cells of some arrays of ids have each block. */
function countsOf(world, arrays) {
  const ids = new Float64Array(world.blocks.size);
  for (const array of arrays) for (let cell = 0; cell < array.length; cell++) ids[array[cell]]++;
  const counts = {};
  ids.forEach((count, id) => {
    const { name } = parsed(count ? world.blocks.name(id) : "air");
    if (!NO_BLOCKS.includes(name)) counts[name] = (counts[name] ?? 0) + count;
  });
  return counts;
}

function assertCounts(found, expected = {}) {
  for (const [name, count] of Object.entries(expected)) assert.equal(found[name], count, name);
}

function checkBlocks(world, expected) {
  function* sections() {
    for (const section of world.sections()) yield world.section(section);
  }
  const counts = countsOf(world, sections());
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  if ("blocks" in expected) assert.equal(total, expected.blocks);
  assertCounts(counts, expected.names);
  for (const { y, area, names } of expected.layers ?? []) {
    const layer = world.readBlocks(at(area[0], y, area[1]), at(area[2], y, area[3]));
    assertCounts(countsOf(world, [layer]), names);
  }
  for (const { at: cell, state } of expected.states ?? []) {
    const [found, wanted] = [nameAt(world, at(...cell)), state].map(parsed);
    assert.equal(found.name, wanted.name);
    for (const property of wanted.properties) assert.ok(found.properties.includes(property), state);
  }
}

async function checkRelight(source, expected) {
  const reader = await JavaReader.open(source);
  const { comparableChunks, comparableCells, sky, block } = await reader.relight();
  reader.free();
  const found = {
    comparable_chunks: comparableChunks,
    comparable_cells: comparableCells,
    sky_mismatches: sky.mismatches,
    block_mismatches: block.mismatches,
  };
  assertCounts(found, expected);
}

/** Gives the import's report, unless it was refused as it may be. */
async function check(t, source, expected) {
  const world = new World();
  t.after(() => world.free());
  let report;
  try {
    report = await world.import(source, optionsOf(expected.args));
  } catch (error) {
    if (!expected.error && !expected.or_error) throw error;
    return assert.match(error.message, new RegExp(expected.error ?? expected.or_error));
  }
  assert.deepEqual([expected.error, report.skipped], [undefined, []]);
  assert.equal(report.unknownBlocks.length > 0, "unknown_blocks" in expected);
  checkBlocks(world, expected);
  if (expected.size) assert.deepEqual(report.bounds.max, at(...expected.size.map((it) => it - 1)));
  if ("block_entities" in expected) {
    const kept = world.sections().flatMap((section) => world.cellsWithData(section));
    assert.equal(kept.length, report.blockEntities);
    assert.equal(report.blockEntities + report.strayBlockEntities, expected.block_entities);
  }
  if (expected.same_mesh_as) {
    const twin = new World();
    await twin.import(join(FILES, expected.same_mesh_as));
    assert.equal(await meshHash(world), await meshHash(twin));
  }
  for (const { kind, at: cell, levels } of expected.light ?? []) {
    world.updateLight();
    const level = world.getLight(at(...cell))[kind];
    assert.ok(level >= levels[0] && level <= levels[1], `${kind} light is ${level}`);
  }
  if (expected.relight) await checkRelight(source, expected.relight);
  return report;
}

test("every file gives its expected result, by its path and as in a browser", {
  skip,
}, async (t) => {
  assert.ok(cases.length > 60);
  for (const expected of cases) {
    await t.test([expected.input, ...expected.args].join(" "), async (t) => {
      const path = join(FILES, expected.input);
      assert.deepEqual(await check(t, inBrowser(path), expected), await check(t, path, expected));
    });
  }
});
