// A file of games that a person has chosen.

/** @import { Actions, Ask, GameSummary } from "./types.js" */
import { find } from "./dom.js";
import { toast } from "./overlays.js";
import { playersAndResult } from "./past_games.js";

const largestFileMegabytes = 4;

/**
 * Returns undefined, and shows the reason, if the file cannot be sent.
 * @param {File} file
 */
async function bytesOf(file) {
  if (file.size > largestFileMegabytes * 2 ** 20) {
    toast(
      `Cannot load: ${file.name} is larger than ${largestFileMegabytes} MB. The console's "load" takes larger files.`,
    );
    return undefined;
  }
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) toast(`Cannot read ${file.name}. Choose it again.`);
  return bytes;
}

/**
 * Returns whether the file's game is now the current game.
 * @param {File} file
 * @param {Actions["load"]} details
 * @param {Ask} ask
 */
export async function upload(file, details, ask) {
  const bytes = await bytesOf(file);
  return bytes !== undefined && (await ask("load", { ...details, name: file.name }, bytes)).done;
}

/**
 * Lists the games of the chosen file, if it has several. Choosing one fills in its number.
 * @param {HTMLInputElement} input
 * @param {Ask} ask
 */
export async function offerGamesOf(input, ask) {
  const list = find("new-games", HTMLSelectElement);
  const index = find("new-index", HTMLInputElement);
  const file = input.files?.[0];
  list.hidden = true;
  const bytes = file && (await bytesOf(file));
  if (!bytes) return;
  const { done, text } = await ask("list", { name: file.name }, bytes);
  if (!done || input.files?.[0] !== file) return;
  /** @type {GameSummary[]} */
  const games = JSON.parse(text);
  list.replaceChildren(
    ...games.map((game) => {
      const about = game.fault || `${playersAndResult(game).join(", ")} ${game.opening}`;
      return new Option(`${game.index}. ${about}`, String(game.index));
    }),
  );
  list.value = index.value;
  list.onchange = () => (index.value = list.value);
  index.oninput = () => (list.value = index.value);
  list.hidden = games.length < 2;
}
