// The keyboard, a trackpad, a gamepad and a phone's screen.

import assert from "node:assert/strict";
import test, { after, afterEach, before, describe } from "node:test";
import { BLIND, blockAt, look, play, positionOf, takePointer } from "./playing.js";
import { launch, skip, startServer } from "./support.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** The numbers of a standard gamepad's buttons. */
const PAD = {
  a: 0,
  b: 1,
  y: 3,
  rb: 5,
  lt: 6,
  rt: 7,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

/** Lists in `pressed` each of these actions that is pressed, in place of what it does. */
const spyOn = (page, ...names) =>
  page.evaluate((all) => {
    globalThis.pressed = [];
    for (const name of all) game.ui.controls.actions.on(name, () => pressed.push(name));
  }, names);

/** Looks at the ground ahead, and gives the cell on top of it. */
async function aimAtGround(page, yaw) {
  await look(page, { yaw, pitch: 40 });
  await page.waitForFunction(
    (wanted) =>
      game.body.yaw === wanted && game.body.pitch === 40 && game.client.target?.kind === "block",
    yaw,
  );
}

/** The cell of the first edit that the player asks for while doing something. */
async function editedBy(page, action) {
  await page.evaluate(() => {
    globalThis.edited = null;
    game.meter.editSent = (cell) => {
      globalThis.edited ??= cell;
    };
  });
  await action();
  return (await page.waitForFunction(() => edited)).jsonValue();
}

describe("the client's controls", { skip }, () => {
  let browser;
  let server;
  before(async () => {
    [browser, server] = await Promise.all([launch(), startServer("--world", "home=seed:7")]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => Promise.all([browser.close(), server.close()]));

  test("keys have their actions, a trackpad steps by notches, and Ctrl and W asks before closing", async () => {
    const page = await play(browser, server.url, BLIND);
    await spyOn(page, "camera", "inventory", "drop", "swap-hands");
    for (const key of ["F5", "e", "q", "f"]) await page.keyboard.press(key);
    assert.deepEqual(await page.evaluate(() => pressed), [
      "camera",
      "inventory",
      "drop",
      "swap-hands",
    ]);

    const slotsAfter = await page.evaluate(() => {
      const scroll = (deltas, deltaMode = 0) => {
        // They are all made before any is sent, so that a busy machine cannot part them.
        const events = deltas.map((deltaY) => new WheelEvent("wheel", { deltaY, deltaMode }));
        for (const event of events) game.canvas.dispatchEvent(event);
        return game.client.selected;
      };
      const wheels = [scroll([120, 53, 100]), scroll([-3], 1), scroll([4.000244140625])];
      return [...wheels, scroll(Array(30).fill(4)), scroll([-2, -9, ...Array(8).fill(-90)])];
    });
    assert.deepEqual(slotsAfter, [3, 2, 3, 4, 3]);

    await takePointer(page);
    for (const key of ["Control", "w"]) await page.keyboard.down(key);
    await page.waitForFunction(() => game.client.body.sprinting);
    const asked = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    assert.equal((await asked).type(), "beforeunload");
    await (await asked).dismiss();
    assert.ok(await page.evaluate(() => game.connection.isJoined));
  });

  test("a gamepad builds, walks, looks and works the menu", async () => {
    const page = await play(browser, server.url, BLIND, (page) =>
      page.addInitScript(() => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
        globalThis.pad = { mapping: "standard", buttons, axes: [0.1, -0.1, 0.1, 0] };
        navigator.getGamepads = () => [null, pad];
      }),
    );
    const tap = (button) =>
      page.evaluate((index) => {
        for (const pressed of [true, false]) {
          pad.buttons[index].pressed = pressed;
          game.ui.controls.poll(0);
        }
      }, button);
    const input = () => page.evaluate(() => game.ui.controls.input());
    assert.deepEqual([(await input()).forward, (await input()).yaw], [0, 0]);

    await aimAtGround(page, 90);
    await tap(PAD.rb);
    const cell = await editedBy(page, () => tap(PAD.lt));
    await blockAt(page, cell, "cobblestone");
    await blockAt(page, await editedBy(page, () => tap(PAD.rt)), "air");

    await spyOn(page, "camera", "inventory", "drop", "swap-hands");
    for (const button of [PAD.up, PAD.y, PAD.down, PAD.right]) await tap(button);
    assert.deepEqual(await page.evaluate(() => pressed), [
      "camera",
      "inventory",
      "drop",
      "swap-hands",
    ]);

    await tap(PAD.start);
    await page.focus("#distance");
    for (const button of [PAD.down, PAD.right, PAD.b]) await tap(button);
    assert.equal(await page.evaluate(() => game.settings.fov), 71);
    assert.ok(await page.isHidden("#menu"));

    const { x } = await positionOf(page);
    await page.evaluate(() => Object.assign(pad, { axes: [0, -1, 0, -1] }));
    await page.waitForFunction(
      (from) => game.body.position.x < from - 0.5 && game.body.pitch < 0,
      x,
    );
    await page.evaluate(() => {
      navigator.getGamepads = () => [];
    });
    await page.waitForFunction(() => game.ui.controls.input().forward === 0);
    assert.deepEqual(page.errors, []);
  });

  test("a phone walks, looks, builds and flies, and its panels fit", async () => {
    const page = await play(browser, server.url, BLIND, undefined, PHONE);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    const middleOf = async (selector) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return [x + width / 2, y + height / 2];
    };

    await aimAtGround(page, 180);
    await blockAt(page, await editedBy(page, () => page.touchscreen.tap(180, 250)), "oak_planks");
    const broken = await editedBy(page, () => touch("touchStart", [180, 250]));
    await touch("touchEnd");
    await blockAt(page, broken, "air");

    await page.tap("#touch-fly");
    await page.waitForFunction(() => game.client.body.flying);
    const { y } = await positionOf(page);
    await touch("touchStart", await middleOf("#touch-jump"));
    await page.waitForFunction((from) => game.body.position.y > from + 3, y);
    await touch("touchEnd");

    const [stickX, stickY] = await middleOf("#stick");
    await touch("touchStart", [stickX, stickY], [250, 250]);
    await touch("touchMove", [stickX, stickY - 100], [150, 200]);
    await page.waitForFunction(
      () => game.body.sprinting && game.body.yaw < 160 && game.body.pitch < 30,
    );
    await touch("touchEnd");
    await touch("touchStart", await middleOf("#touch-sneak"));
    await page.waitForFunction(() => {
      const { forward, sneak } = game.ui.controls.input();
      return forward === 0 && sneak;
    });
    await touch("touchEnd");

    const stickingOut = (selector) =>
      page.$$eval(selector, (all) =>
        all
          .filter((part) => part.getClientRects().length)
          .filter((part) => {
            const { left, right } = part.getBoundingClientRect();
            return left < 0 || right > 360 || (part.open && part.scrollWidth > part.clientWidth);
          })
          .map((part) => part.outerHTML.slice(0, 80)),
      );
    assert.deepEqual(await stickingOut("#hud :not(#labels *)"), []);
    await page.$eval("#help", (help) => help.toggleAttribute("open"));
    for (const opener of ["#open-menu", "#touch-library", "#touch-chat"]) {
      await page.tap(opener);
      await page.waitForSelector("dialog[open]");
      assert.deepEqual(await stickingOut("dialog[open], dialog[open] *"), []);
      await page.tap("dialog[open] :is(.close, .main)");
    }
    await spyOn(page, "camera", "inventory");
    for (const button of ["#touch-camera", "#touch-inventory"]) await page.tap(button);
    assert.deepEqual(await page.evaluate(() => pressed), ["camera", "inventory"]);
    assert.equal(await page.evaluate(() => document.pointerLockElement), null);
    assert.deepEqual(page.errors, []);
  });
});
