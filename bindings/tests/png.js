import { PNG } from "pngjs";

/** A PNG file, each pixel of which is what a function gives for its x and y. */
export function png(width, height, colourAt) {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    image.data.set(colourAt(at % width, Math.floor(at / width)), 4 * at);
  }
  return PNG.sync.write(image);
}
