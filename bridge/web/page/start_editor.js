/** @import { Ask, Kind, View } from "./types.js" */
import { button, find, part } from "./dom.js";
import { openDialog } from "./overlays.js";
import { PlacementEditor } from "./placement_editor.js";
import { lettersOf, writePlacement } from "./squares.js";

const editor = new PlacementEditor(part("start-board"), part("start-palette"));

/**
 * Lets a person draw the position that a new game begins from, and then goes back to its dialog.
 * @param {object} game
 * @param {Kind} game.kind
 * @param {boolean} game.chess960
 * @param {View} game.usual That game's usual start.
 * @param {View} game.first The position that the editor opens with.
 * @param {Ask} ask
 * @param {(fen: string) => void} onDrawn
 */
export function editStart({ kind, chess960, usual, first }, ask, onDrawn) {
  const toMove = find("start-side", HTMLSelectElement);
  let drawnFrom = "";
  /** @param {View} view */
  const show = (view) => {
    editor.start(lettersOf(view.men));
    toMove.value = view.to_move;
    drawnFrom = view.fen;
  };
  editor.offer(kind.letters, false);
  show(first);
  button("start-usual").onclick = () => show(usual);
  button("start-empty").onclick = () => {
    editor.start(new Map());
    drawnFrom = "";
  };
  button("start-cancel").onclick = () => openDialog("new-dialog");
  button("start-done").onclick = async () => {
    const board = writePlacement(editor.letters);
    const { done, text } = await ask("fen", {
      kind: kind.name,
      board,
      to_move: toMove.value === "black" ? "black" : "white",
      chess960,
      drawn_from: drawnFrom,
    });
    if (!done) return;
    onDrawn(text);
    openDialog("new-dialog");
  };
  openDialog("start-dialog");
}
