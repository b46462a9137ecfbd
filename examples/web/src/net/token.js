// The secret by which a server knows that a name is this player's. Each origin has its own.

import { warn } from "../ui/notices.js";

const KEY = "voxrt-token";

/** The token that this browser has kept, or else a new one, which it keeps. */
export function keptToken() {
  let token = crypto.getRandomValues(new BigUint64Array(4)).join("-");
  try {
    token = localStorage.getItem(KEY) ?? token;
    localStorage.setItem(KEY, token);
  } catch {
    warn("This browser keeps nothing, so you will need another name when you come back.");
  }
  return new TextEncoder().encode(token);
}
