// The figures behind F3. The canvas mirrors them as data attributes, shown or not.

import { cellAt } from "voxrt";
import { percentile } from "../meter.js";
import { byId, element, field } from "./dom.js";

/** @import { Game } from "../game.js" */

/** @type {(ms?: number) => string} */
const tenths = (ms) => ms?.toFixed(1) ?? "";

export class Debug {
  #shown = 0;
  #sampled = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const { meter, route } = game;
    byId("record").onclick = () => {
      if (route.isActive || meter.recording) {
        route.stop();
        meter.stopRecording();
      } else {
        meter.startRecording();
      }
      this.#labelButtons();
    };
    byId("route").onclick = () => {
      route.start();
      this.#labelButtons();
    };
    byId("export").onclick = () => {
      const href = URL.createObjectURL(
        new Blob([JSON.stringify(meter.run)], { type: "application/json" }),
      );
      element("a", { href, download: "voxrt-run.json" }).click();
      URL.revokeObjectURL(href);
    };
  }

  #figures() {
    const { client, renderer, meter, connection, isLoading, distance } = this.game;
    const [stats, light, { workers }] = [
      client.stats(),
      client.world.getLight(cellAt(client.eye)),
      client.world,
    ];
    const report = client.world.resources?.report;
    const recent = meter.frames.slice(-60);
    return {
      connected: connection.isLive,
      loading: isLoading,
      world: client.session().world ?? "",
      physics: client.prediction,
      camera: this.game.view.cameraMode,
      playerPosition: Object.values(client.body.position)
        .map((at) => at.toFixed(3))
        .join(","),
      biome: client.world.getBiome(cellAt(client.body.position)) ?? "",
      players: client.session().players.length,
      frameMs: tenths(
        percentile(
          recent.map(([ms]) => ms),
          0.5,
        ),
      ),
      scriptMs: tenths(
        percentile(
          recent.map(([, ms]) => ms),
          0.5,
        ),
      ),
      triangles: renderer?.drawn.triangles ?? 0,
      sectionsDrawn: renderer?.drawn.sections ?? 0,
      sectionMeshes: renderer?.meshes.published.size ?? 0,
      renderDistance: distance.radius,
      workers: workers.count,
      jobs: workers.jobs,
      uploads: renderer?.meshes.waiting.length ?? 0,
      memoryMib: Math.round(distance.memoryBytes / 2 ** 20),
      resourcePacks: report?.packs.join(", ") ?? "",
      resourceTextures: report?.textures ?? 0,
      resourceBytes: report?.textureBytes ?? 0,
      resourceProblems: report?.problems.length ?? 0,
      skyLight: light?.sky ?? "",
      blockLight: light?.block ?? "",
      tick: stats.tick,
      revision: stats.revision,
      pendingInputs: stats.pendingInputs,
      corrections: stats.corrections,
      correction: stats.correction.toFixed(3),
      editAckMs: tenths(meter.edit?.ackMs),
      editMeshMs: tenths(meter.edit?.meshMs),
      editAckToMeshMs: tenths(meter.answerToMeshMs),
      firstTerrainMs: tenths(meter.firstTerrainMs),
    };
  }

  update() {
    const [now, { canvas, meter, client }] = [performance.now(), this.game];
    if (now - this.#shown < 100) return;
    this.#shown = now;
    const figures = this.#figures();
    for (const [name, value] of Object.entries(figures)) {
      if (canvas.dataset[name] !== `${value}`) canvas.dataset[name] = `${value}`;
    }
    if (meter.recording && now - this.#sampled > 1000) {
      this.#sampled = now;
      // Counting the view takes milliseconds, which a game that is not being recorded never spends.
      const { samples } = meter.recording;
      setTimeout(() =>
        samples.push({ seconds: now / 1000, ...figures, ...client.world.progress() }),
      );
    }
    if (byId("debug").hidden) return;
    const label = (/** @type {string} */ name) =>
      name.replace(/[A-Z]/g, " $&").toLowerCase().padEnd(21);
    byId("figures").textContent = Object.entries(figures)
      .map(([name, value]) => label(name) + value)
      .join("\n");
    this.#labelButtons();
    this.#chart();
  }

  #labelButtons() {
    const { meter, route } = this.game;
    byId("record").textContent = meter.recording || route.isActive ? "Stop" : "Record";
    field("export").disabled = !meter.run;
  }

  /** Frame time in grey and script time in green, two pixels to the ms, with a line at 60 Hz. */
  #chart() {
    const chart = /** @type {HTMLCanvasElement} */ (byId("chart"));
    const context = /** @type {CanvasRenderingContext2D} */ (chart.getContext("2d"));
    context.clearRect(0, 0, chart.width, chart.height);
    for (const [column, colour] of ["#8b97a8", "#7be08a"].entries()) {
      context.fillStyle = colour;
      for (const [x, frame] of this.game.meter.frames.entries())
        context.fillRect(x, chart.height, 1, -2 * frame[column]);
    }
    context.fillRect(0, chart.height - 2000 / 60, chart.width, 1);
  }
}
