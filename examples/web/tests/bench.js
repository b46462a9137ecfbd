// `cargo xtask bench-web`: the client against the reference server, with its draw calls skipped.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { figures, launch, open, playing, startServer } from "./support.js";

const PACKAGE = new URL("../../../bindings/npm/", import.meta.url);

/** The size of each module, and the time to a first world in a new process of Node. */
async function weigh() {
  for (const name of ["voxrt", "files"]) {
    const bytes = await readFile(new URL(`wasm/${name}_bg.wasm`, PACKAGE));
    const [gzip, brotli] = [gzipSync, brotliCompressSync].map((pack) => pack(bytes).length);
    console.log(`${name}.wasm:`, { bytes: bytes.length, gzip, brotli });
  }
  const input = `import { init, World } from "${PACKAGE}src/index.js";
    const start = performance.now();
    await init();
    new World();
    process.stdout.write(String(performance.now() - start));`;
  const time = () => Number(execFileSync(process.execPath, ["--input-type=module"], { input }));
  const times = Array.from({ length: 11 }, time).sort((a, b) => a - b);
  console.log("init() and new World():", { medianMs: times[5], maxMs: times[10] });
}

/** Runs `measure` on a page that has joined a new world, and waited for all of its view. */
async function withView(distance, measure) {
  const [browser, server] = await Promise.all([launch(), startServer("--world", "home=seed:7")]);
  try {
    const page = await open(browser, server.url, { distance, shadows: "on", draw: "off" });
    await page.setViewportSize({ width: 1280, height: 720 });
    await playing(page);
    const start = performance.now();
    const isWhole = () => {
      const { wanted, published } = game.client.world.progress();
      return wanted > 1500 && published === wanted && game.streaming.phase === "playing";
    };
    await page.waitForFunction(isWhole, null, { polling: 1000, timeout: 900_000 });
    const seconds = Math.round((performance.now() - start) / 1000);
    const { renderDistance, sectionMeshes, memoryMib, firstTerrainMs } = await figures(page);
    console.log(`radius ${distance}:`, {
      renderDistance,
      seconds,
      sectionMeshes,
      memoryMib,
      firstTerrainMs,
    });
    await measure?.(page);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

async function fly(page) {
  await page.keyboard.press("F3");
  await page.click("#route");
  // With no GPU, compositing the panel takes more of the processor than the whole game.
  await page.keyboard.press("F3");
  // Script time is by the clock, so it counts waiting for a core. This is by the thread's own.
  const session = await page.context().newCDPSession(page);
  await page.waitForFunction(() => game.meter.recording, null, { polling: 100 });
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.waitForFunction(() => game.meter.run, null, { polling: 250 });
  const { metrics } = await session.send("Performance.getMetrics");
  const processorSeconds = metrics.find(({ name }) => name === "ScriptDuration").value;
  await page.keyboard.press("F3");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
  const { frameMs, scriptMs, frames, samples } = JSON.parse(
    await readFile(await file.path(), "utf8"),
  );
  const [first, last] = [samples[1], samples.at(-1)];
  const z = ({ playerPosition }) => Number(playerPosition.split(",")[2]);
  const shares = samples.map(({ published, wanted }) => published / wanted).sort((a, b) => a - b);
  console.log("flight:", {
    blocksPerSecond: (z(last) - z(first)) / (last.seconds - first.seconds),
    frames: frames.length,
    frameMs,
    scriptMs,
    meanScriptProcessorMs: (1000 * processorSeconds) / frames.length,
    shareOfViewPublished: { least: shares[0], median: shares[shares.length >> 1] },
    samplesWaitingForTheWorld: samples.filter(({ physics }) => physics !== "predicted").length,
  });
}

await weigh();
const asked = process.argv.slice(2).map(Number);
for (const distance of asked.length ? asked : [12, 32, 64]) {
  await withView(distance, distance === 12 ? fly : undefined);
}
