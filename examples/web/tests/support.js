import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { newPage } from "../../../bindings/tests/browser.js";

export { launch, newPage, serve, skip } from "../../../bindings/tests/browser.js";

/** The reference server, with the client's files and a new folder for its saves. */
export async function startServer(...options) {
  const data = await mkdtemp(join(tmpdir(), "voxrt-"));
  let child;
  const server = {
    url: "http://127.0.0.1:0",
    log: "",
    /** With no options, it has those that it was first started with. */
    async start(...others) {
      const usual = [
        "--port",
        new URL(server.url).port,
        "--static",
        process.env.VOXRT_SITE,
        "--data",
        data,
      ];
      child = spawn(process.env.VOXRT_SERVER, [...usual, ...(others.length ? others : options)]);
      child.stderr.on("data", (text) => {
        server.log += text;
      });
      for await (const line of createInterface(child.stdout)) {
        server.url = `${line.match(/http:\S+/)[0]}/`;
        return;
      }
      throw new Error(`the server did not start: ${server.log}`);
    },
    signal: (name) => child.kill(name),
    async stop() {
      child.kill("SIGCONT");
      if (child.kill("SIGINT")) await once(child, "exit");
    },
    async close() {
      await server.stop();
      await rm(data, { recursive: true });
    },
  };
  await server.start();
  return server;
}

/** Waits until the canvas has these data attributes. */
export function until(page, attributes) {
  const selector = Object.entries(attributes).map(([name, value]) => `[data-${name}="${value}"]`);
  return page.waitForSelector(`#world-canvas${selector.join("")}`);
}

export const playing = (page) =>
  until(page, { connected: true, physics: "predicted", loading: false });

export const warnedOf = (page, words) =>
  page.waitForFunction((part) => warned.some((warning) => warning.includes(part)), words);

export const figures = (page) => page.$eval("#world-canvas", (canvas) => ({ ...canvas.dataset }));

/** Opens the client with a query, after `prepare` has had the page. `device` is Playwright's options for it. */
export async function open(browser, url, query, prepare, device) {
  const page = await newPage(browser, undefined, device);
  // A warning leaves the screen after a while, which a busy machine may take to look for it.
  await page.addInitScript(() => {
    globalThis.warned = [];
    addEventListener("DOMContentLoaded", () => {
      const list = document.querySelector("#warnings");
      const note = () => warned.push(list.textContent);
      new MutationObserver(note).observe(list, { childList: true });
    });
  });
  await prepare?.(page);
  await page.goto(`${url}?${new URLSearchParams({ distance: 2, ...query })}`);
  return page;
}

/** How many colours the canvas shows, at 4 bits a channel. An empty one has a single colour. */
export function colours(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(96, 64).getContext("2d");
    context.drawImage(document.querySelector("canvas"), 0, 0, 96, 64);
    const pixels = new Uint32Array(context.getImageData(0, 0, 96, 64).data.buffer);
    return new Set(pixels.map((pixel) => pixel & 0xf0f0f0)).size;
  });
}

/** Drops files or folders from the disk, as the system does. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
  }
}
