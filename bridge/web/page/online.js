/** @import { Scene } from "./types.js" */

/**
 * Whether a game on Lichess is being found or played.
 * @param {Scene["online"]} online
 */
export function isPlayingOnline(online) {
  return online?.over === false;
}
