// Debian's Firefox, driven over WebDriver BiDi: https://w3c.github.io/webdriver-bidi/
// Playwright asks for commands that this Firefox lacks.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { WebSocket } from "ws";

const PATIENCE_MS = 90_000;
/** With no GPU, Firefox offers WebGL only if it is told to. */
const PREFERENCES = 'user_pref("webgl.force-enabled", true);\n';

async function addressOf(firefox) {
  for await (const line of createInterface(firefox.stderr)) {
    const address = line.match(/BiDi listening on (ws:\S+)/)?.[1];
    if (address) return address;
  }
  throw new Error("Firefox did not start");
}

/** Gives the function that sends a command and waits for its result. */
async function connect(address, onEvent) {
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  const waiting = [];
  socket.on("message", (text) => {
    const message = JSON.parse(text);
    if (message.type === "event") onEvent(message.params);
    else if (message.type === "error") waiting[message.id].reject(new Error(message.message));
    else waiting[message.id].resolve(message.result);
  });
  socket.on("close", () => {
    for (const { reject } of waiting) reject(new Error("Firefox has gone"));
  });
  return (method, params = {}) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params }));
    });
}

/** The one tab of a new Firefox, which lasts until a test has ended. `errors` gathers the console's. */
export async function firefoxTab(t) {
  const profile = await mkdtemp(join(tmpdir(), "voxrt-"));
  await writeFile(join(profile, "user.js"), PREFERENCES);
  const running = [];
  t.after(async () => {
    for (const child of running.toReversed()) if (child.kill()) await once(child, "exit");
    await rm(profile, { recursive: true, maxRetries: 10 });
  });
  // With no display, Firefox has no WebGL.
  const xvfb = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  running.push(xvfb);
  const [display] = await once(createInterface(xvfb.stdout), "line");
  const flags = ["--no-remote", "--remote-debugging-port=0", "--profile", profile];
  const firefox = spawn(process.env.VOXRT_FIREFOX, flags, {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, DISPLAY: `:${display}`, GDK_BACKEND: "x11" },
  });
  running.push(firefox);
  const errors = [];
  const address = await addressOf(firefox);
  firefox.stderr.resume();
  const send = await connect(address, ({ level, text }) => level === "error" && errors.push(text));
  await send("session.new", {
    capabilities: { alwaysMatch: { unhandledPromptBehavior: "accept" } },
  });
  await send("session.subscribe", { events: ["log.entryAdded"] });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.setViewport", { context, viewport: { width: 480, height: 300 } });

  const evaluate = async (work, argument) => {
    const expression = `(async () => JSON.stringify(await (${work})(${JSON.stringify(argument)}) ?? null))()`;
    const answer = await send("script.evaluate", {
      expression,
      target: { context },
      awaitPromise: true,
    });
    if (answer.type === "exception") throw new Error(answer.exceptionDetails.text);
    return JSON.parse(answer.result.value);
  };
  const perform = (type, actions) =>
    send("input.performActions", { context, actions: [{ type, id: type, actions }] });
  return {
    errors,
    evaluate,
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async waitForFunction(condition, argument) {
      for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(50)) {
        const value = await evaluate(condition, argument);
        if (value) return value;
      }
      throw new Error(`it never happened: ${condition}\n${errors.join("\n")}`);
    },
    /** `type` is `keyDown` or `keyUp`. */
    key: (type, value) => perform("key", [{ type, value }]),
    click: (button) =>
      perform("pointer", [
        { type: "pointerMove", x: 240, y: 120 },
        { type: "pointerDown", button },
        { type: "pointerUp", button },
      ]),
  };
}
