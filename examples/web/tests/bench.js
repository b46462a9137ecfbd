// `cargo xtask bench-web`: the client against the reference server, with its draw calls skipped.

import { readFile } from "node:fs/promises";
import { figures, launch, open, playing, startServer } from "./support.js";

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
      const isUploaded =
        game.renderer.meshes.waiting.size === 0 && game.client.world.workers.jobs === 0;
      return wanted > 1500 && published === wanted && isUploaded;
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
  await page.waitForFunction(() => game.meter.run, null, { polling: 1000 });
  await page.keyboard.press("F3");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
  const { frameMs, scriptMs, frames, samples } = JSON.parse(
    await readFile(await file.path(), "utf8"),
  );
  const [first, last] = [samples[1], samples.at(-1)];
  const z = ({ playerPosition }) => Number(playerPosition.split(",")[2]);
  const shares = samples.map(({ published, wanted }) => published / wanted).sort();
  console.log("flight:", {
    blocksPerSecond: (z(last) - z(first)) / (last.seconds - first.seconds),
    frames: frames.length,
    frameMs,
    scriptMs,
    shareOfViewPublished: { least: shares[0], median: shares[shares.length >> 1] },
    samplesWaitingForTheWorld: samples.filter(({ physics }) => physics !== "predicted").length,
  });
}

const asked = process.argv.slice(2).map(Number);
for (const distance of asked.length ? asked : [12, 32, 64]) {
  await withView(distance, distance === 12 ? fly : undefined);
}
