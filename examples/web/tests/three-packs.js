// Resource packs whose textures are easy to tell apart in a picture. A browser paints them.

export const RED = [200, 0, 0];
export const GREEN = [0, 200, 0];
export const BLUE = [0, 0, 200];
const WHITE = [255, 255, 255];

const ASSETS = "assets/minecraft";

/** Clear on the left, and white on the right. */
export const halfClear = (x) => (x < 8 ? [...WHITE, 0] : WHITE);

/** A PNG file of squares of 16 texels, one under another. `paint` gives the colour at x and y. */
function png(paint, frames = 1) {
  const image = new ImageData(16, 16 * frames);
  for (let texel = 0; texel < 256 * frames; texel++) {
    const [red, green, blue, alpha = 255] = paint(texel % 16, texel >> 4);
    image.data.set([red, green, blue, alpha], 4 * texel);
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas.convertToBlob();
}

/** A pack with a texture for each name. */
export async function packOf(painters) {
  const files = {};
  for (const [name, paint] of Object.entries(painters)) {
    files[`${ASSETS}/textures/block/${name}.png`] = await png(paint);
  }
  return { files };
}

/** Adds a texture that has the next colour in each tick. */
export async function addAnimation({ files }, name, colours) {
  const path = `${ASSETS}/textures/block/${name}.png`;
  files[path] = await png((_, y) => colours[y >> 4], colours.length);
  files[`${path}.mcmeta`] = JSON.stringify({ animation: {} });
}

/** Stone with a colour in each quarter, which each cell turns in one of four ways. */
export async function turnedStone() {
  const quarters = [RED, GREEN, BLUE, WHITE];
  const { files } = await packOf({ stone: (x, y) => quarters[(x >> 3) + 2 * (y >> 3)] });
  const sides = ["down", "up", "north", "south", "west", "east"];
  const faces = Object.fromEntries(
    sides.map((side) => [side, { texture: "#all", cullface: side }]),
  );
  files[`${ASSETS}/models/block/stone.json`] = JSON.stringify({
    textures: { all: "block/stone" },
    elements: [{ from: [0, 0, 0], to: [16, 16, 16], faces }],
  });
  const turns = [0, 90, 180, 270].map((y) => ({ model: "block/stone", y }));
  files[`${ASSETS}/blockstates/stone.json`] = JSON.stringify({ variants: { "": turns } });
  return { files };
}
