/** @import { Ask, GameSummary } from "./types.js" */
import { button, html, part } from "./dom.js";
import { titleOf } from "./opponent_fields.js";
import { openDialog } from "./overlays.js";

/** @param {GameSummary} summary */
function drawGame({ file, game, date, white, black, result, opening, plies, fault }) {
  if (fault) return html("li", { class: "quiet" }, `${file} cannot be read: ${fault}`);
  const moves = plies > 2 ? `${Math.ceil(plies / 2)} moves` : "1 move";
  const about = [date.replaceAll(".", "-"), moves, game === "chess" ? opening : titleOf(game)];
  return html(
    "li",
    {},
    html(
      "a",
      { href: `review.html?game=${encodeURIComponent(file)}` },
      html("b", {}, `${white || "?"} – ${black || "?"}`),
      html("b", {}, result === "*" ? "Unfinished" : result.replaceAll("1/2", "½")),
      html("span", { class: "quiet" }, about.filter(Boolean).join(" · ")),
    ),
  );
}

/**
 * @param {Ask} ask
 * @param {number} count
 */
async function list(ask, count) {
  const { done, text } = await ask("games", { count });
  if (!done) return;
  /** @type {GameSummary[]} */
  const games = JSON.parse(text);
  part("games").replaceChildren(...games.map(drawGame));
  part("no-games").hidden = games.length > 0;
  button("more-games").hidden = games.length < count;
  button("more-games").onclick = () => list(ask, 4 * count);
}

/** @param {Ask} ask */
export function showPastGames(ask) {
  openDialog("games-dialog");
  return list(ask, 50);
}
