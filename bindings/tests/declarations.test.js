// Holds the package's public declarations against the committed ones, so that none changes unseen.
// After changing the API, refresh them with `VOXRT_UPDATE=1 cargo xtask test npm`.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

const TYPES = join(import.meta.dirname, "node_modules/voxrt/types");
const SNAPSHOT = join(import.meta.dirname, "released/declarations.txt");
const ENTRIES = { voxrt: "index.d.ts", "voxrt/three": "three/index.d.ts" };

/** The statements of a file, without comments, private members or the paths of other files. */
function statementsOf(file) {
  const code = readFileSync(join(TYPES, file), "utf8")
    .replace(/\/\*.*?\*\/|^\/\/.*?$|import\("\.[^"]*"\)\.|#private;/gms, "")
    .replace(/\s*\n/g, "\n");
  return code.split(/^(?=export |declare |import )/m).map((statement) => statement.trim());
}

const nameOf = (statement) =>
  statement.match(/^(?:export |declare )+(?:class|const|function|interface|type) (\w+)/)?.[1];

function exportsOf(file) {
  return statementsOf(file).flatMap((statement) => {
    const whole = statement.match(/^export \* from "(.*)\.js"/)?.[1];
    if (whole) return exportsOf(join(file, "..", `${whole}.d.ts`));
    const listed = statement.match(/^export (?:type )?{(.*)}/s)?.[1];
    if (listed !== undefined) return listed.match(/\w+/g) ?? [];
    return statement.startsWith("export") ? [nameOf(statement)] : [];
  });
}

/** What each entry point exports, and then all that those names lead to. */
function surface() {
  const files = readdirSync(TYPES, { recursive: true }).filter((file) => file.endsWith(".d.ts"));
  const isAlias = (statement) => /type (\w+) = \1;/.test(statement);
  const statements = files.flatMap(statementsOf).filter((statement) => !isAlias(statement));
  const entries = Object.entries(ENTRIES).map(([name, file]) => [name, exportsOf(file).sort()]);
  const names = new Set(entries.flatMap(([, exported]) => exported));
  const reached = [];
  for (const name of names) {
    for (const statement of statements.filter((statement) => nameOf(statement) === name)) {
      reached.push(statement.replace(/^(export |declare )+/, ""));
      for (const type of statement.match(/\b[A-Z]\w+/g) ?? []) names.add(type);
    }
  }
  const lists = entries.map(
    ([name, exported]) => `${name} exports\n    ${exported.join("\n    ")}`,
  );
  return `${[...lists, ...reached.sort()].join("\n\n")}\n`;
}

test("the public declarations are the committed ones, and name nothing of the module's", () => {
  const found = surface();
  if (process.env.VOXRT_UPDATE) writeFileSync(SNAPSHOT, found);
  assert.deepEqual(found.match(/.*\b(Raw[A-Z]|Handles\b|any\b).*/g), null);
  assert.equal(found, readFileSync(SNAPSHOT, "utf8").replaceAll("\r\n", "\n"));
});
