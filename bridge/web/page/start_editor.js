/** @import { Ask, Kind, View } from "./types.js" */
import { button, find, part } from "./dom.js";
import { openDialog } from "./overlays.js";
import { PlacementEditor } from "./placement_editor.js";
import { lettersOf, writePlacement } from "./squares.js";

const editor = new PlacementEditor(part("start-board"), part("start-palette"));

/**
 * Lets a person draw the position that a new game begins from, and then goes back to its dialog.
 * @param {Kind} kind
 * @param {View} usual That game's usual start.
 * @param {View} present What the table has now.
 * @param {Ask} ask
 * @param {(fen: string) => void} onDrawn
 */
export function editStart(kind, usual, present, ask, onDrawn) {
  const toMove = find("start-side", HTMLSelectElement);
  /** @param {View} view */
  const show = (view) => {
    editor.start(lettersOf(view.men));
    toMove.value = view.to_move;
  };
  editor.offer(kind.letters, false);
  show(present.kind === kind.name ? present : usual);
  button("start-usual").onclick = () => show(usual);
  button("start-empty").onclick = () => editor.start(new Map());
  button("start-cancel").onclick = () => openDialog("new-dialog");
  button("start-done").onclick = async () => {
    const board = writePlacement(editor.letters);
    const { done, text } = await ask("fen", { kind: kind.name, board, to_move: toMove.value });
    if (!done) return;
    onDrawn(text);
    openDialog("new-dialog");
  };
  openDialog("start-dialog");
}
