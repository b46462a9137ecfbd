// A server of static files and a headless Chromium, for the tests that need a real page.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A reason to skip, if there is no browser. */
export const skip = !process.env.VOXRT_CHROMIUM && "Chromium is not installed";

/** Serves a folder with no special headers, and not even WebAssembly's own type. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    try {
      const body = await readFile(join(folder, path));
      response.writeHead(200, {
        "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      });
      response.end(body);
    } catch {
      response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, close };
}

export function launch(...flags) {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags];
  return chromium.launch({ executablePath: process.env.VOXRT_CHROMIUM, args });
}

/** A page with storage of its own. `page.errors` gathers console and WebGL errors. */
export async function newPage(browser, viewport = { width: 480, height: 300 }, options = {}) {
  const page = await (await browser.newContext({ viewport, ...options })).newPage();
  page.setDefaultTimeout(90_000);
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(text))
      page.errors.push(text);
  });
  return page;
}
