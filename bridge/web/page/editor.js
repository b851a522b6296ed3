/** @import { Arm, Ask, Man } from "./types.js" */
import { button, find, part } from "./dom.js";
import { closeDialogs, openDialog, toast } from "./overlays.js";
import { PlacementEditor } from "./placement_editor.js";
import { lettersOf, readPlacement, writePlacement } from "./squares.js";

/** Lets a person say what really stands on the board, as after a piece has been knocked over. */
export class Editor {
  #placement = new PlacementEditor(part("fix-board"), part("fix-palette"));
  /** What the bridge believed when the editor opened. */
  #believed = "";

  /**
   * @param {Ask} ask
   * @param {() => Man[]} menOfGame
   */
  constructor(ask, menOfGame) {
    button("fix-game").onclick = () => this.#placement.start(lettersOf(menOfGame()));
    button("fix-done").onclick = async () => {
      closeDialogs();
      const board = writePlacement(this.#placement.letters);
      if ((await ask("sync", { board })).done) await ask("reset");
      else openDialog("fix-dialog");
    };
  }

  /**
   * Hands are about to reach over the board, so the arm must have been stopped.
   * @param {string} believed
   * @param {string} letters Of White's pieces.
   * @param {boolean} flipped
   */
  open(believed, letters, flipped) {
    this.#believed = believed;
    this.#placement.offer(letters, flipped);
    this.#placement.start(readPlacement(believed));
    openDialog("fix-dialog");
  }

  /**
   * Someone elsewhere may let the arm go on, and then the editor must not say that it is stopped.
   * @param {Arm} arm
   */
  onArm({ arm, board }) {
    const halt = arm === "halted";
    if (!find("fix-dialog", HTMLDialogElement).open || (halt && board === this.#believed)) return;
    closeDialogs();
    toast(halt ? "The board has changed meanwhile." : "Stand clear: the arm has been resumed.");
  }
}
