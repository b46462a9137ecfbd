// The player's skin, which comes from a file and which the browser remembers.

import { Skin } from "voxrt";

/** @import { Client } from "voxrt" */

const KEY = "voxrt-skin";

/**
 * Dresses the player in a PNG file, or with `null` in the default skin.
 * @type {(client: Client, file: Blob | null) => Promise<void>}
 */
export async function wear(client, file) {
  const skin = file && (await Skin.read(file));
  client.setSkin(skin);
  try {
    if (skin) localStorage.setItem(KEY, btoa(String.fromCharCode(...skin.pixels)));
    else localStorage.removeItem(KEY);
  } catch {
    // Where storage is forbidden, a skin lasts until the page is closed.
  }
}

/** @param {Client} client */
export function wearRemembered(client) {
  try {
    const kept = localStorage.getItem(KEY);
    if (kept) client.setSkin(new Skin(Uint8Array.from(atob(kept), (byte) => byte.charCodeAt(0))));
  } catch {
    // Storage is forbidden, or something else has been stored under the key.
  }
}
