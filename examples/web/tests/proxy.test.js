// The client over HTTPS, through nginx with the manual's configuration.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { folderOf } from "../../../bindings/tests/java-worlds.js";
import { act, BLIND, blockAt, cardSaying, look, play, takePointer } from "./playing.js";
import { launch, skip as noChromium, open, playing, startServer, until } from "./support.js";

const skip = noChromium || (!process.env.VOXRT_NGINX && "nginx is not installed");
const OWN_CERTIFICATE = { ignoreHTTPSErrors: true };

/** nginx cannot have the system pick its port. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** The manual's location at `/game/`, the same at the root, and one that passes no WebSockets. */
async function locationsFor(upstream) {
  const manual = await readFile(new URL("../../../docs/server.md", import.meta.url), "utf8");
  const location = manual
    .match(/```nginx\n([^`]+)```/)[1]
    .replace("http://127.0.0.1:4000/", upstream);
  return `${location}
    ${location.replace("/game/", "/")}
    location /plain/ { proxy_pass ${upstream}; }`;
}

async function startNginx(t, port, upstream) {
  const folder = folderOf(t, {});
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=voxrt -keyout key.pem -out cert.pem";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const configuration = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${buffers.map((buffer) => `${buffer}_temp_path ${buffer};`).join(" ")}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        ${await locationsFor(upstream)}
      }
    }`;
  await writeFile(join(folder, "nginx.conf"), configuration);
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  const nginx = spawn(process.env.VOXRT_NGINX, flags, { stdio: "inherit" });
  t.after(() => nginx.kill() && once(nginx, "exit"));
  while (!(await isListening(port))) {
    assert.equal(nginx.exitCode, null);
    await setTimeout(20);
  }
}

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => !!socket.destroy(),
    () => false,
  );
}

test("through nginx it plays over HTTPS, also under a path, and outlasts a 502", {
  skip,
}, async (t) => {
  const port = await freePort();
  const root = `https://127.0.0.1:${port}/`;
  const server = await startServer("--world", "home=seed:7", "--origin", `${root}game/`);
  t.after(() => server.close());
  await startNginx(t, port, server.url);
  const browser = await launch();
  t.after(() => browser.close());

  const asked = [];
  const note = (page) => page.on("request", (request) => asked.push(request.url()));
  const ada = await play(browser, `${root}game`, BLIND, note, OWN_CERTIFICATE);
  await until(ada, { "resource-packs": "trampoline" });
  assert.ok(asked.includes(`${root}game/packages/trampoline/trampoline.wav`));
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(`${root}game`)),
    [],
  );
  const bob = await play(browser, root, BLIND, undefined, OWN_CERTIFICATE);
  await takePointer(bob);
  await look(bob, { yaw: 180 });
  await blockAt(ada, await act(bob, "right"), "oak_planks");
  assert.deepEqual([ada.errors, bob.errors], [[], []]);
  await bob.close();

  const cut = await open(browser, `${root}plain/`, BLIND, undefined, OWN_CERTIFICATE);
  await cardSaying(cut, "no WebSocket reaches it");
  await cut.close();

  await server.stop();
  await cardSaying(ada, "error 502");
  await server.start();
  await playing(ada);
});
