/** @import { GamePage } from "./game_page.js" */
/** @import { Scene } from "./types.js" */
import { download } from "./bridge.js";
import { actionButton, button, capitalised, part, setText } from "./dom.js";
import { greyOut } from "./greying.js";
import { offerNewGame } from "./new_game.js";
import { closeDialogs, openDialog, toast } from "./overlays.js";
import { showPastGames } from "./past_games.js";
import { bothSides } from "./pieces.js";
import { showRules } from "./rules.js";
import { isPlayingOnline } from "./standing.js";

/** @param {Scene} scene */
function whyControlled({ controlled, owner }) {
  if (!controlled) return "";
  return owner === "gui"
    ? "A chess GUI is running this game. Close it to play here."
    : "A replay is running this game. Wait until it ends to play here.";
}

/** @param {Scene} scene */
function whyNotOurs(scene) {
  if (scene.online?.id === "") return "No opponent has been found yet.";
  if (scene.owner === "people") return "";
  const source = scene.owner === "gui" ? "a chess GUI" : "a replay";
  return whyControlled(scene) || `This game was left by ${source}. Press “New game” to play here.`;
}

/** The buttons that start, end and save a game. Each that is greyed out says why. */
export class GameControls {
  #page;

  /** @param {GamePage} page */
  constructor(page) {
    this.#page = page;
    const { ask } = page;
    button("new-game").onclick = button("again").onclick = () => offerNewGame(page);
    button("show-games").onclick = () => showPastGames(ask);
    button("show-rules").onclick = () => page.scene && showRules(page.scene.view);
    button("review").onclick = () => location.assign("review.html?review");
    button("download").onclick = async () => {
      const { done, text } = await ask("pgn");
      if (done) download(`ajeeb.${page.kind?.format}`, text);
    };
    button("undo").onclick = () => ask("undo", { revision: page.scene?.revision });
    button("retry").onclick = () => ask("retry");
    button("draw").onclick = async () => {
      const { done, text } = await ask("offer-draw");
      if (done && text) toast(text);
    };
    button("resign").onclick = () => page.scene && this.#offerResignation(page.scene);
  }

  /**
   * The request names the game, so it stays valid if moves are made while the dialog is open.
   * @param {Scene} scene
   */
  #offerResignation({ game_number, settings }) {
    const sides = bothSides.filter((side) => [side, "both"].includes(settings.people));
    const answers = sides.map((side) =>
      actionButton(
        () => this.#page.ask("resign", { game_number, side }).then(closeDialogs),
        { class: "primary" },
        sides.length > 1 ? `${capitalised(side)} resigns` : "Resign",
      ),
    );
    part("resign-answers").replaceChildren(actionButton(closeDialogs, {}, "Play on"), ...answers);
    openDialog("resign-dialog");
  }

  draw() {
    const { scene, kind, live } = this.#page;
    if (!scene) return;
    setText(button("download"), kind?.format.toUpperCase() ?? "");
    const closed = scene.turn === "nobody" ? whyNotOurs(scene) || "The game is over." : "";
    const past = live ? "" : "This is an earlier position. Press » to go back to the present one.";
    const online = isPlayingOnline(scene.online)
      ? "That is not available during a game on Lichess."
      : "";
    greyOut(button("new-game"), whyControlled(scene));
    const noUndo = online || whyNotOurs(scene) || "There is no move of yours to take back.";
    greyOut(button("undo"), scene.can_undo ? "" : noUndo);
    greyOut(button("resign"), closed);
    greyOut(button("hints"), online || closed);
    greyOut(button("draw"), closed);
    greyOut(button("play"), closed || past);
  }
}
