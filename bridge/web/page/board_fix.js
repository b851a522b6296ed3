/** @import { GamePage } from "./game_page.js" */
/** @import { Message } from "./types.js" */
import { button, find, part } from "./dom.js";
import { closeDialogs, openDialog, toast } from "./overlays.js";
import { PlacementEditor } from "./placement_editor.js";
import { lettersOf, readPlacement, writePlacement } from "./squares.js";

/** Lets a person say what really stands on the board, as after a piece has been knocked over. */
export class BoardFixDialog {
  #placement = new PlacementEditor(part("fix-board"), part("fix-palette"));
  /** The bridge's record of the board when the dialog opened. */
  #believed = "";

  /** @param {GamePage} page */
  constructor(page) {
    const { ask } = page;
    button("fix").onclick = async () => {
      // Hands are about to reach over the board, so the arm must be stopped first.
      if (!(await page.bridge.stop.press())) return;
      this.#believed = page.arm?.board ?? "";
      this.#placement.offer(page.kind?.letters ?? "", page.flipped);
      this.#placement.start(readPlacement(this.#believed));
      openDialog("fix-dialog");
    };
    button("fix-game").onclick = () => this.#placement.start(lettersOf(page.scene?.view.men ?? []));
    button("fix-done").onclick = async () => {
      closeDialogs();
      const board = writePlacement(this.#placement.letters);
      if ((await ask("sync", { board })).done) await ask("reset");
      else openDialog("fix-dialog");
    };
  }

  /**
   * Closes the dialog if someone else resumes the arm, because it says that the arm is stopped.
   * @param {Message} message
   */
  onMessage({ arm }) {
    if (!arm || !find("fix-dialog", HTMLDialogElement).open) return;
    const halt = arm.arm === "halted";
    if (halt && arm.board === this.#believed) return;
    closeDialogs();
    toast(halt ? "The board has changed meanwhile." : "Stand clear: the arm has been resumed.");
  }
}
