// The tarball itself: its manifest, types and size, and the places where it must work.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before, describe } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { publint } from "publint";
import * as vite from "vite";
import webpack from "webpack";
import { launch, newPage, serve, skip } from "./browser.js";
import { folderOf, smallWorld } from "./java-worlds.js";
import { vite6, vite7 } from "./older-vite/index.js";

const HERE = import.meta.dirname;
const ROOT = join(HERE, "../..");
const EXPECTED = { light: { block: 12, sky: 15 }, meshes: 17, workers: 1, magic: "glTF" };

/** The JavaScript blocks of a page of the manual. */
async function programsOf(page) {
  const text = await readFile(join(ROOT, page), "utf8");
  return [...text.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
}

function runInNode(input) {
  return execFileSync(process.execPath, ["--input-type=module"], {
    input,
    encoding: "utf8",
    cwd: HERE,
  });
}

test("publint finds nothing to say", async () => {
  const tarball = new Uint8Array(await readFile(process.env.VOXRT_TARBALL)).buffer;
  assert.deepEqual((await publint({ pack: { tarball }, strict: true })).messages, []);
});

test("the declarations pass a user's strictest checks", () => {
  const strict = "--strict --noUncheckedIndexedAccess --exactOptionalPropertyTypes --noEmit";
  const target = "--target es2022 --module nodenext --lib es2022,dom";
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const command = [tsc, ...`${strict} ${target} types.ts`.split(" ")];
  execFileSync(process.execPath, command, { cwd: HERE, stdio: "inherit" });
});

test("the main module is at most 870 KB gzipped", async (t) => {
  const size = async (name) => gzipSync(await readFile(new URL(import.meta.resolve(name)))).length;
  const names = ["voxrt/voxrt.wasm", "voxrt/files.wasm", "voxrt/resources.wasm"];
  const [main, files, resources] = await Promise.all(names.map(size));
  t.diagnostic(
    `gzipped bytes: voxrt.wasm ${main}, files.wasm ${files}, resources.wasm ${resources}`,
  );
  assert.ok(main <= 870_000);
});

test("every program in the manual runs in Node, or is an example's own text", async (t) => {
  const javaWorld = JSON.stringify(folderOf(t, smallWorld()));
  const pages = [
    ...(await readdir(join(ROOT, "docs"))).map((name) => `docs/${name}`),
    ...(await readdir(ROOT)),
  ];
  const example = await readFile(join(ROOT, "examples/three/main.js"), "utf8");
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
    for (const program of await programsOf(page)) {
      // The tutorial's last step adds to a page, in which the test of the example runs it.
      if (program.includes('["/pack.zip"]')) continue;
      if (program.includes("new WebGLRenderer")) {
        assert.ok(example.includes(program), page);
        continue;
      }
      const output = runInNode(program.replace('"saves/New World"', javaWorld)).split("\n");
      for (const [, line] of program.matchAll(/\/\/ prints (.*)/g)) {
        assert.ok(output.includes(line), `${page} does not print ${line}`);
      }
    }
  }
  const [program] = await programsOf("bindings/npm/README.md");
  assert.match(runInNode(program), /^block { x: 0, y: -1, z: 4 } { x: 0, y: 1, z: 0 } 1\.62/m);
});

test("it works in Node, whose process then ends by itself", () => {
  const output = runInNode(
    'await import("./app/main.js"); console.log(JSON.stringify(await result));',
  );
  assert.deepEqual(JSON.parse(output), EXPECTED);
});

describe("the package needs no certain bundler", { skip }, () => {
  let browser;
  let site;
  let scratch;
  before(async () => {
    [browser, site, scratch] = await Promise.all([
      launch(),
      serve(HERE),
      mkdtemp(join(tmpdir(), "voxrt-")),
    ]);
  });
  after(() => Promise.all([browser.close(), site.close(), rm(scratch, { recursive: true })]));

  async function resultAt(url) {
    const page = await newPage(browser);
    await page.goto(url);
    const result = await (await page.waitForFunction(() => globalThis.result)).jsonValue();
    assert.deepEqual(page.errors, []);
    return result;
  }

  async function resultIn(folder) {
    const built = await serve(folder);
    return resultAt(built.url).finally(built.close);
  }

  async function plainPage(program, tab) {
    const page = tab ?? (await newPage(browser));
    const imports = { voxrt: "/node_modules/voxrt/src/index.js" };
    const body = `<script type="importmap">${JSON.stringify({ imports })}</script>
      <script type="module">${program}\nglobalThis.hasRun = true;</script>`;
    await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(site.url);
    await page.waitForFunction(() => globalThis.hasRun);
    return page;
  }

  test("a plain page", async () => {
    const [program] = await programsOf("bindings/npm/README.md");
    const page = await plainPage(`${program}\nawait import("/app/main.js");`);
    assert.deepEqual([await page.evaluate(() => globalThis.result), page.errors], [EXPECTED, []]);
  });

  test("two tabs on one IndexedDB database", async () => {
    const opening = `import { IndexedDbStorage, init, World } from "voxrt";
      await init();
      globalThis.cell = { x: 0, y: 200, z: 0 };
      globalThis.openWorld = async () => {
        const storage = new IndexedDbStorage("home");
        globalThis.world = await World.open({ storage, seed: 7, meshing: false });
        world.addViewer(cell, { radius: 2 });
        await world.settle();
        return world.blocks.name(world.getBlock(cell));
      };`;
    const first = await plainPage(opening);
    const second = await plainPage(opening, await first.context().newPage());
    const open = (page) => page.evaluate(() => openWorld().catch((e) => `${e.code}: ${e.message}`));
    assert.equal(await open(first), "air");
    assert.equal(await open(second), "refused: the world `home` is open in another tab");

    // The edit is neither flushed nor followed by an update, and the page goes at once.
    await first.evaluate(() => {
      world.setBlock(cell, "glowstone");
      location.href = "about:blank";
    });
    assert.equal(await open(second), "glowstone");
  });

  test("a page whose workers cannot start", async () => {
    const page = await plainPage("");
    await page.route("**/worker.js", (route) => route.fulfill({ status: 404 }));
    const result = await page.evaluate(() => import("/app/main.js").then(() => globalThis.result));
    assert.deepEqual(result, { ...EXPECTED, workers: 0 });
  });

  test("a worker, given the module's URL", async () => {
    const code = `import { init, World } from "${site.url}node_modules/voxrt/src/index.js";
      await init({ wasm: "${site.url}node_modules/voxrt/wasm/voxrt_bg.wasm" });
      postMessage(new World().blocks.id("stone"));`;
    const id = await (await plainPage("")).evaluate((text) => {
      const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
      const worker = new Worker(url, { type: "module" });
      return new Promise((resolve) =>
        worker.addEventListener("message", ({ data }) => resolve(data)),
      );
    }, code);
    assert.equal(id, 1);
  });

  const config = { root: join(HERE, "app"), configFile: false, logLevel: "warn" };

  for (const { build, createServer, version } of [vite, vite7, vite6]) {
    test(`a build by Vite ${version}`, async () => {
      await build({ ...config, build: { outDir: join(scratch, "vite"), emptyOutDir: true } });
      assert.deepEqual(await resultIn(join(scratch, "vite")), EXPECTED);
    });

    test(`the development server of Vite ${version}`, async () => {
      const server = await createServer({
        ...config,
        optimizeDeps: { force: true },
        server: { host: "127.0.0.1", port: 0 },
      });
      const [url] = (await server.listen()).resolvedUrls.local;
      assert.deepEqual(await resultAt(url).finally(() => server.close()), EXPECTED);
    });
  }

  test("webpack", async () => {
    const output = { path: join(scratch, "webpack"), publicPath: "/" };
    const entry = join(HERE, "app/main.js");
    const stats = await promisify(webpack)({
      mode: "production",
      entry,
      output,
      performance: false,
    });
    assert.equal(
      stats.toString("errors-warnings").replace(/webpack compiled successfully/, ""),
      "",
    );
    await copyFile(join(HERE, "app/index.html"), join(output.path, "index.html"));
    assert.deepEqual(await resultIn(output.path), EXPECTED);
  });
});
