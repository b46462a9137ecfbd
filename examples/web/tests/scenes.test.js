// The page of fixed scenes, which the game's own shaders draw.

import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { launch, newPage, serve, skip } from "./support.js";

let browser;
let site;
let page;
before(async () => {
  if (skip) return;
  [browser, site] = await Promise.all([launch(), serve(process.env.VOXRT_SITE)]);
  page = await newPage(browser);
  await page.goto(`${site.url}scenes.html`);
  await page.waitForSelector('body[data-ready="true"]');
});
after(() => {
  site?.close();
  return browser?.close();
});

/** The sum of red, green and blue at each of some points of a scene. */
const brightness = (scene, ...points) =>
  page.evaluate(
    ([name, all]) =>
      all.map(([x, y, z]) => colourIn[name]({ x, y, z }).reduce((sum, part) => sum + part)),
    [scene, points],
  );

test("an open corner is darker than the foot of a wall, and that than the open", {
  skip,
}, async () => {
  const [corner, foot, open] = await brightness(
    "corner",
    [0.1, 0, 0.1],
    [0.1, 0, 2.5],
    [1.5, 0, 2.5],
  );
  assert.ok(corner < foot - 15 && foot < open - 15, `${[corner, foot, open]}`);
});

test("a closed room is lit by its lamp alone, less with each block", { skip }, async () => {
  const floor = await brightness("room", ...[2, 4, 6, 8, 10].map((z) => [0.5, 0, z + 0.5]));
  assert.ok(
    floor.slice(1).every((level, at) => level < floor[at] - 5),
    `${floor}`,
  );
  assert.ok(floor[0] > 600 && floor[4] < 0.8 * floor[0], `${floor}`);
});

test("an actor on a section's border is lit as those on either side are", { skip }, async () => {
  const chests = await brightness("border", ...[14.5, 16, 17.5].map((x) => [x + 0.14, 0.85, 0.12]));
  const [sky] = await brightness("border", [16, 9, -20]);
  assert.ok(Math.max(...chests) - Math.min(...chests) < 25, `${chests}`);
  assert.ok(Math.min(...chests) > sky + 100, `${chests} ${sky}`);
  assert.deepEqual(page.errors, []);
});
