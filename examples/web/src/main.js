// Starts the game: against the server that the page came from, or with none, alone.

import { init } from "voxrt";
import { Game } from "./game.js";
import { BAR_AFTER_PACKAGES } from "./loading.js";
import { loadPackages, noAssets } from "./net/packages.js";
import { fetchManifest, secondsAfter, Unreachable } from "./net/server.js";
import { isSoftware } from "./render/gl.js";
import { changeSettings, FLAGS, guestName, loadSettings } from "./settings.js";
import { byId } from "./ui/dom.js";
import { showCard, warn } from "./ui/notices.js";

/** @import { Manifest } from "./net/packages.js" */

/** @param {Manifest} manifest */
async function assetsOf(manifest) {
  try {
    return await loadPackages(manifest, (done, total) =>
      showCard("Fetching packages", "", (BAR_AFTER_PACKAGES * done) / total),
    );
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    throw new Error(`A package was refused: ${/** @type {Error} */ (error).message}`);
  }
}

/** The server's manifest and packages. While a server is there and cannot be reached, it keeps trying. */
async function meetServer() {
  for (let failures = 0; ; failures++) {
    try {
      const [manifest] = await Promise.all([FLAGS.solo ? undefined : fetchManifest(), init()]);
      return { manifest, assets: manifest ? await assetsOf(manifest) : noAssets() };
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      const seconds = secondsAfter(failures);
      showCard(error.message, `Trying again in ${seconds} s.`);
      byId("card-alone").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

export async function start() {
  // Smoothing edges is too slow with no GPU, and must be chosen before the context is made.
  const probe = document.createElement("canvas").getContext("webgl2");
  const software = !probe || isSoftware(probe);
  const settings = loadSettings(software);
  const canvas = /** @type {HTMLCanvasElement} */ (byId("world-canvas"));
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: !software || settings.shadows,
  });
  if (!gl) throw new Error("This browser has no WebGL2");
  if (FLAGS.skipsDraws) Object.assign(gl, { drawArrays() {}, drawElements() {}, clear() {} });
  if (!settings.name) changeSettings(settings, { name: guestName() });

  const game = new Game(gl, { settings, ...(await meetServer()) });
  addEventListener("error", ({ message }) => warn(message));
  addEventListener("unhandledrejection", ({ reason }) => warn(String(reason)));
  // For the browser's console, and for tests.
  Object.assign(globalThis, { game });
}
