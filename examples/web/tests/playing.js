// What a player does, for the tests of the client.

import { open, playing } from "./support.js";

/** Software WebGL is slow, so pages draw only where the picture is what is tested. */
export const BLIND = { draw: "off" };

export const blockAt = (page, cell, name) =>
  page.waitForFunction(
    ([at, wanted]) => game.client.world.blocks.name(game.client.world.getBlock(at)) === wanted,
    [cell, name],
  );

export const look = (page, angles) =>
  page.evaluate((given) => Object.assign(game.ui.controls.look, given), angles);

/** Points at the ground ahead, clicks a button, and gives the cell that the server changed. */
export async function act(page, button) {
  await look(page, { pitch: 40 });
  await page.waitForFunction(
    () => game.client.body.pitch === 40 && game.client.target?.kind === "block",
  );
  await page.evaluate(() => {
    const { handle } = game.ui;
    globalThis.answered = null;
    // A click that only took the pointer may have dug, and its answer may still be on its way.
    let sent;
    game.ui.handle = (event) => {
      const cell = JSON.stringify(event.position);
      if (event.type === "edit-sent") sent = cell;
      if (event.type === "edit-answered" && cell === sent) globalThis.answered = event.position;
      handle.call(game.ui, event);
    };
  });
  await page.mouse.down({ button });
  await page.mouse.up({ button });
  return (await page.waitForFunction(() => globalThis.answered)).jsonValue();
}

export async function takePointer(page) {
  await page.mouse.click(240, 120);
  await page.waitForSelector("body.locked, body.dragging", { state: "attached" });
}

export async function chooseBlock(page, words) {
  await page.keyboard.press("b");
  await page.fill("#library-search", words);
  await page.keyboard.press("Enter");
}

/** Opens the client as `open` does, and waits until it can be played. */
export async function play(...where) {
  const page = await open(...where);
  await playing(page);
  return page;
}

export const positionOf = (page) => page.evaluate(() => game.client.body.position);

/** Waits until the card says some words. */
export const cardSaying = (page, words) =>
  page.locator("#card").filter({ hasText: words }).waitFor();

export const toldInChat = (page, words) =>
  page.locator("#chat-log p").filter({ hasText: words }).first().waitFor({ state: "attached" });
