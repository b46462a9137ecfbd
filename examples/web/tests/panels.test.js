// The menu, the library of blocks and the chat.

import assert from "node:assert/strict";
import test, { after, afterEach, before, describe } from "node:test";
import { BLIND, play, positionOf, toldInChat } from "./playing.js";
import { launch, playing, skip, startServer, warnedOf } from "./support.js";

const remembering = (settings) => (page) =>
  page.addInitScript((text) => {
    localStorage["voxrt-settings"] ??= text;
  }, JSON.stringify(settings));

describe("the client's panels", { skip }, () => {
  let browser;
  let server;
  before(async () => {
    [browser, server] = await Promise.all([launch(), startServer("--world", "home=seed:7")]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => Promise.all([browser.close(), server.close()]));

  test("a new name keeps the place, Escape cancels one, and a bad one is refused in its field", async () => {
    const page = await play(browser, server.url, { name: "Ada", ...BLIND });
    const bob = await play(browser, server.url, { name: "Bob", ...BLIND });
    const spawn = await positionOf(page);
    await page.keyboard.down("w");
    await page.waitForFunction((z) => game.client.body.position.z > z + 0.5, spawn.z);
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => game.body.onGround && game.body.velocity.z === 0);
    const place = await positionOf(page);
    const enter = async (name, key) => {
      await page.fill("#name", name);
      await page.keyboard.press(key);
    };
    await enter("Ad\u0007a", "Enter");
    await page.waitForSelector("#name-problem:has-text('no control characters')");
    await enter("bob", "Enter");
    await page.waitForSelector("#name-problem:has-text('is taken')");
    await enter("Cancelled", "Escape");
    await page.waitForSelector("#menu", { state: "hidden" });
    await page.keyboard.press("Escape");
    assert.equal(await page.inputValue("#name"), "Ada");

    await enter("Éve", "Enter");
    await toldInChat(bob, "Ada is now Éve.");
    await page.waitForSelector("#players:has-text('Éve')");
    assert.deepEqual(await positionOf(page), place);
    await page.reload();
    await playing(page);
    assert.deepEqual(await page.evaluate(() => game.client.session().players), ["Bob", "Éve"]);
    assert.deepEqual(await positionOf(page), place);
  });

  test("settings are kept within their ranges and remembered, and a kept bad name is replaced", async () => {
    const kept = { name: "A\u0007", night: true, fov: 500, volume: "loud", filter: "blurry" };
    const page = await play(browser, server.url, BLIND, remembering(kept));
    await warnedOf(page, "no control characters");
    const settings = async () => {
      const { name, world, distance, hotbar, shadows, ...rest } = await page.evaluate(
        () => game.settings,
      );
      return rest;
    };
    const usual = { sensitivity: 1, invertY: false, fog: true, heldTorch: true, bobbing: true };
    assert.deepEqual(await settings(), {
      ...usual,
      night: true,
      fov: 110,
      volume: 1,
      filter: "nearest",
    });

    await page.keyboard.press("Escape");
    const sliders = { fov: 45, sensitivity: 2, volume: 0.25 };
    const switches = { invertY: true, fog: false, heldTorch: false, bobbing: false };
    for (const [id, value] of Object.entries(sliders)) await page.fill(`#${id}`, `${value}`);
    for (const [id, value] of Object.entries(switches)) await page.setChecked(`#${id}`, value);
    await page.selectOption("#filter", "smooth");
    await page.reload();
    await playing(page);
    assert.deepEqual(await settings(), { ...sliders, ...switches, night: true, filter: "smooth" });

    const look = await page.evaluate(() => {
      Object.assign(game.ui.controls.look, { yaw: 0, pitch: 0 });
      const drag = { bubbles: true, buttons: 1, movementX: 100, movementY: 50 };
      game.canvas.dispatchEvent(new MouseEvent("mousemove", drag));
      return game.ui.controls.look;
    });
    assert.deepEqual(look, { yaw: 24, pitch: -12 });

    await page.keyboard.press("Escape");
    await page.click("#help summary");
    const help = await page.innerText("#help");
    for (const word of ["swim", "Fly", "Jump", "mouse", "F5", "Inventory", "Drop", "Swap hands"]) {
      assert.ok(help.includes(word), word);
    }
  });

  test("the library has the plain state first, icons that differ, its list at the top, and closes", async () => {
    const page = await play(browser, server.url, BLIND);
    await page.keyboard.press("b");
    await page.$eval("#library-list", (list) => list.scrollTo(0, 900));
    await page.fill("#library-search", "oak stairs east");
    assert.equal(await page.$eval("#library-list", (list) => list.scrollTop), 0);
    const found = await page.$$eval("#library-list button", (buttons) =>
      buttons.map((button) => [button.title, button.querySelector("canvas").toDataURL()]),
    );
    assert.equal(
      found[0][0],
      "oak_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]",
    );
    const dry = found.filter(([name]) => /^oak_stairs.*=false/.test(name));
    assert.deepEqual([dry.length, new Set(dry.map(([, icon]) => icon)).size], [10, 10]);
    await page.click("#library-close");
    assert.ok(await page.isHidden("#library"));

    await page.keyboard.press("t");
    await page.evaluate(() => {
      for (let line = 0; line < 60; line++) game.ui.chat.add({ from: "Bob", text: `line ${line}` });
    });
    const isInView = (text) => {
      const log = document.querySelector("#chat-log").getBoundingClientRect();
      const line = [...document.querySelectorAll("#chat-log p")].find(
        (p) => p.textContent === text,
      );
      const { top, bottom } = line.getBoundingClientRect();
      return top >= log.top - 1 && bottom <= log.bottom + 1;
    };
    await page.waitForFunction(isInView, "Bob: line 59");
    await page.hover("#chat-log");
    await page.mouse.wheel(0, -5000);
    await page.waitForFunction(isInView, "Bob: line 0");
    await page.keyboard.press("Escape");
    await page.waitForFunction(isInView, "Bob: line 59");
    assert.deepEqual(page.errors, []);
  });
});
