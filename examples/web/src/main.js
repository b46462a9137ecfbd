// Starts the game: against the server that the page came from, or with none, alone.

import { init } from "voxrt";
import { Game } from "./game.js";
import { findServer, loadPackages, noAssets } from "./net/packages.js";
import { isSoftware } from "./render/gl.js";
import { changeSettings, FLAGS, loadSettings } from "./settings.js";
import { byId } from "./ui/dom.js";
import { guestName } from "./ui/menu.js";
import { showCard, warn } from "./ui/notices.js";

/** @param {import("./net/packages.js").Manifest | undefined} manifest */
async function assetsOf(manifest) {
  if (!manifest) return noAssets();
  if (!isSecureContext) {
    warn("Packages can be checked only over HTTPS, so their textures and sounds are left out.");
    return noAssets();
  }
  try {
    return await loadPackages(manifest, (done, total) =>
      showCard("Fetching packages", "", done / total),
    );
  } catch (error) {
    throw new Error(`A package was refused: ${/** @type {Error} */ (error).message}`);
  }
}

async function start() {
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

  const [manifest] = await Promise.all([FLAGS.solo ? undefined : findServer(), init()]);
  const game = new Game(gl, { settings, assets: await assetsOf(manifest), isSolo: !manifest });
  addEventListener("error", ({ message }) => warn(message));
  addEventListener("unhandledrejection", ({ reason }) => warn(String(reason)));
  // For the browser's console, and for tests.
  Object.assign(globalThis, { game });
}

start().catch((error) => showCard("The game cannot start.", `${error.message}.`));
