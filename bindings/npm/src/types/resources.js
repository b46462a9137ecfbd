/** @typedef {Uint8Array | ArrayBuffer | Blob} FileData */

/**
 * A resource pack, the game's jar or a mod's. It is the bytes of a zip, a `File`, or an address to
 * fetch. In Node it may be the path of a zip or a folder. An object gives it a name for reports, and
 * has either one of those or a folder's files by their paths, such as
 * `assets/minecraft/textures/block/stone.png`.
 * @typedef {FileData | string | URL
 *   | { name?: string, bytes: FileData }
 *   | { name?: string, files: Map<string, FileData | string> | Record<string, FileData | string> }} ResourcePack
 */

/**
 * An image with its mipmaps, in sRGB with alpha, four bytes to a texel.
 * @typedef {object} TextureImage
 * @property {number} width The texels in a row of the first level.
 * @property {number} height
 * @property {number} layers An atlas has one.
 * @property {Uint8Array[]} levels The texels of each level, layer by layer and row by row from the
 *   top. Each is half as wide and as high as the one before. They end before it is down to one texel.
 */

/**
 * New texels for a square of an image.
 * @typedef {object} TextureRegion
 * @property {number} level
 * @property {number} layer
 * @property {number} x Its left, in texels of that level.
 * @property {number} y Its top.
 * @property {number} side
 * @property {Uint8Array} pixels Row by row from the top.
 */

export {};
