/** @import { Ask, Scene } from "./types.js" */
import { actionButton, capitalised, part } from "./dom.js";
import { closeDialogs, openDialog } from "./overlays.js";
import { bothSides } from "./pieces.js";

/**
 * The request names the game, so it stays valid if moves are made while the dialog is open.
 * @param {Scene} scene
 * @param {Ask} ask
 */
export function offerResignation({ game_number, settings }, ask) {
  const sides = bothSides.filter((side) => [side, "both"].includes(settings.people));
  part("resign-answers").replaceChildren(
    actionButton(closeDialogs, {}, "Play on"),
    ...sides.map((side) =>
      actionButton(
        () => ask("resign", { game_number, side }).then(closeDialogs),
        { class: "primary" },
        sides.length > 1 ? `${capitalised(side)} resigns` : "Resign",
      ),
    ),
  );
  openDialog("resign-dialog");
}
