// Which of the game's buttons can be used now, and why the others cannot.

/** @import { Scene } from "./types.js" */
import { button } from "./dom.js";
import { greyOut } from "./greying.js";
import { isPlayingOnline } from "./online.js";

/** @param {Scene} scene */
function whyControlled({ controlled, owner }) {
  if (!controlled) return "";
  return owner === "gui"
    ? "A chess GUI is running this game. Close it to play here."
    : "A replay is running this game. Wait for its end to play here.";
}

/** @param {Scene} scene */
function whyNotOurs(scene) {
  if (scene.online?.id === "") return "No opponent has been found yet.";
  if (scene.owner === "people") return "";
  const source = scene.owner === "gui" ? "a chess GUI" : "a replay";
  return whyControlled(scene) || `This game was left by ${source}. Press “New game” to play here.`;
}

/**
 * @param {Scene} scene
 * @param {boolean} live Whether the board shows the present position.
 */
export function drawControls(scene, live) {
  const closed = scene.turn === "nobody" ? whyNotOurs(scene) || "The game is over." : "";
  const past = live ? "" : "This is an earlier position. Press » to go back to the present one.";
  const online = isPlayingOnline(scene.online) ? "That is off during a game on Lichess." : "";
  greyOut(button("new-game"), whyControlled(scene));
  greyOut(
    button("undo"),
    scene.can_undo ? "" : online || whyNotOurs(scene) || "There is no move of yours to take back.",
  );
  greyOut(button("resign"), closed);
  greyOut(button("hints"), online || closed);
  greyOut(button("draw"), closed);
  greyOut(button("play"), closed || past);
}
