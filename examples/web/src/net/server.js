// Asking the server that the page came from over HTTP. Addresses are relative to the page, so that
// it works under any path.

/** @import { Manifest } from "./packages.js" */

/** A failure that may pass, as when a proxy cannot reach the server. */
export class Unreachable extends Error {}

/** The seconds before each try. The last one repeats. */
const DELAYS = [1, 2, 4, 8, 16, 20];
/** How long a short answer may take. */
const PATIENCE_MS = 10_000;
/** Besides those from 500 up, these say to try again: a timeout, and too many requests. */
const PASSING_STATUSES = [408, 429];

/** @param {number} failures How many tries have failed before this one. */
export const secondsAfter = (failures) => DELAYS[Math.min(failures, DELAYS.length - 1)];

/** @returns {never} */
export function failAsUnreachable() {
  throw new Unreachable("The server does not answer.");
}

/**
 * Fetches something. Unless it fails as {@link Unreachable}, trying again would not help.
 * @param {string} path From the server's root.
 * @param {RequestInit} [options]
 */
export async function ask(path, options) {
  const request = fetch(`./${path.replace(/^\//, "")}`, { cache: "no-store", ...options });
  const response = await request.catch(failAsUnreachable);
  if (response.status >= 500 || PASSING_STATUSES.includes(response.status)) {
    throw new Unreachable(`The server cannot be reached (error ${response.status}).`);
  }
  return response;
}

/**
 * The server's manifest, or nothing if the page came from static files.
 * @returns {Promise<Manifest | undefined>}
 */
export async function fetchManifest() {
  const response = await ask("api/manifest", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const isManifest = response.ok && response.headers.get("content-type")?.includes("json");
  return isManifest ? response.json().catch(failAsUnreachable) : undefined;
}

/** Why a WebSocket could not be opened, which a browser does not say. */
export async function whyNoSocket() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await ask("api/origin", { method: "POST", signal });
    if (response.status === 403) return `This page is refused: ${await response.text()}`;
    return "The server answers, but no WebSocket reaches it. A proxy must pass those on.";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}
