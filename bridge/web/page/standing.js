// The text around the board: the players, whose move it is, failed captures, and the odds of hidden
// values.

/** @import { GamePage } from "./game_page.js" */
/** @import { Arm, Scene, Side, View } from "./types.js" */
import { asSentence, button, capitalised, html, part, redraw, setText } from "./dom.js";
import { findNotice, mayBeMoving } from "./notices.js";
import { bothSides, endOf, oddsOf } from "./pieces.js";

/**
 * Whether a game on Lichess is being found or played.
 * @param {Scene["online"]} online
 */
export const isPlayingOnline = (online) => online?.over === false;

/** @param {View} view */
export const resultText = ({ result, score }) =>
  `${capitalised(result)}. ${score.replace("*", "").replaceAll("1/2", "½")}`.trim();

/**
 * Why the person should not move yet. Empty if they may touch the real board.
 * @param {Scene} scene
 * @param {Arm | undefined} arm
 */
function whyWait({ by_hand }, arm) {
  if (!arm) return "";
  if (arm.arm === "moving") return "The arm is moving…";
  if (mayBeMoving(arm)) return "Keep clear of the arm.";
  if (arm.teaching) return "The robot is being taught.";
  if (arm.arm === "halted") return "The arm is stopped.";
  if (findNotice(arm, "paused", "moves_wait")) return "The arm is paused.";
  const behind = arm.port !== "none" && (arm.behind > 0 || findNotice(arm, "set_up_board"));
  if (by_hand && behind) return "The real board has yet to catch up.";
  return arm.busy ? "The real board needs your attention." : "";
}

/**
 * @param {Scene} scene
 * @param {Arm | undefined} arm
 */
function instructionOf(scene, arm) {
  if (arm && arm.sensor !== "none" && arm.sensor !== "offline") return "";
  const own = scene.by_hand && scene.turn === "person" && arm?.port !== "none";
  return own && !whyWait(scene, arm) ? "Make your move on the real board, then enter it here." : "";
}

/**
 * @param {Scene} scene
 * @param {Arm | undefined} arm
 */
function statusOf(scene, arm) {
  const { view, owner, controlled, turn, settings, opponent } = scene;
  if (view.result) return resultText(view);
  if (scene.online?.id === "") return "No opponent yet";
  if (scene.warning) return scene.warning.checking ? "Checking your move…" : "Are you sure?";
  const source = owner === "gui" ? "A chess GUI" : "A replay";
  if (owner !== "people")
    return controlled ? `${source} is running this game.` : `${source} left this game.`;
  if (opponent.fault && settings.people !== "both") return asSentence(opponent.fault);
  if (isPlayingOnline(scene.online)) {
    const connected = !scene.lobby.activity && !scene.lobby.fault && scene.lobby.has_token;
    if (scene.lobby.move_unsent)
      return connected ? "Sending your move…" : "Your move has not been sent yet.";
    if (!connected) return "Not connected to Lichess.";
  }
  if (turn === "engine") return `${opponent.name || "The engine"} is thinking…`;
  if (turn === "choice") return "Choose the engine's move.";
  const check = view.checked ? "Check! " : "";
  const mover = settings.people === "both" ? `${capitalised(view.to_move)} to move` : "Your move";
  return check + (whyWait(scene, arm) || mover);
}

/**
 * @param {boolean} flipped
 * @param {(side: Side) => string[]} wordsOf A player's name, and a remark on it.
 * @param {Side} [toMove]
 */
export function drawPlayers(flipped, wordsOf, toMove) {
  for (const side of bothSides) {
    const player = part(`${endOf(side, flipped)}-player`);
    const [name, remark = ""] = wordsOf(side);
    player.dataset.side = side;
    player.classList.toggle("to-move", side === toMove);
    redraw(player, [name, remark], () => [
      html("b", {}, name),
      html("span", { class: "quiet" }, remark),
    ]);
  }
}

/**
 * @param {Side} side
 * @param {Scene} scene
 */
function describePlayer(side, { owner, settings, opponent, view, online }) {
  if (online) return [view.players.values[bothSides.indexOf(side)]];
  if (owner !== "people" || settings.people === "both") return [capitalised(side)];
  if (settings.people === side) return ["You"];
  return [opponent.name || "Engine", opponent.handicap.replace(/^standard(, |$)/, "")];
}

/** @param {Scene} scene */
function drawOdds({ view }) {
  /** @type {Map<string, string[]>} */
  const squaresByOdds = new Map();
  for (const man of view.men.filter(({ guesses }) => guesses.length > 1))
    squaresByOdds.set(oddsOf(man), [...(squaresByOdds.get(oddsOf(man)) ?? []), man.square]);
  part("values").hidden = squaresByOdds.size === 0;
  redraw(part("odds"), [...squaresByOdds], () =>
    [...squaresByOdds].flatMap(([odds, squares]) => [
      html("dt", {}, squares.join(" ")),
      html("dd", {}, odds.replaceAll(" or ", ", ")),
    ]),
  );
}

/**
 * The engine may answer at once, so a failed capture is still shown after its reply.
 * @param {Scene} scene
 */
export const recentFailures = ({ view }) => view.entries.slice(-2).filter((entry) => entry.failure);

/** @param {GamePage} page */
export function drawStanding({ scene, arm, flipped, live }) {
  if (!scene) return;
  const { view, turn } = scene;
  drawPlayers(
    flipped,
    (side) => describePlayer(side, scene),
    view.result ? undefined : view.to_move,
  );
  setText(part("status"), live ? statusOf(scene, arm) : "An earlier position");
  setText(part("instruction"), live ? instructionOf(scene, arm) : "");
  setText(part("constraint"), scene.offered.length > 0 ? view.constraint : "");
  const failures = recentFailures(scene).map(
    ({ side, description, failure }) =>
      `${capitalised(side)}'s capture ${description.written} ${failure}.`,
  );
  redraw(part("failures"), failures, () =>
    failures.map((text) => html("p", { class: "warning" }, text)),
  );
  drawOdds(scene);

  const online = isPlayingOnline(scene.online);
  button("retry").hidden =
    !scene.opponent.fault || turn === "nobody" || scene.settings.people === "both";
  button("again").hidden = turn !== "nobody" || scene.controlled || online;
  button("review").hidden = !view.result || view.entries.length === 0 || online;
  setText(part("opening"), view.opening);
}
