/** @import { Arm, Ask, Man } from "./types.js" */
import { Board, squareOf } from "./board.js";
import { actionButton, button, find, part } from "./dom.js";
import { closeDialogs, openDialog, toast } from "./overlays.js";
import { figure, pieceName } from "./pieces.js";
import { menOf, readPlacement, writePlacement } from "./squares.js";

/** Lets a person say what really stands on the board, as after a piece has been knocked over. */
export class Editor {
  #board = new Board(part("fix-board"));
  /** @type {Map<string, string>} */
  #letters = new Map();
  #tool = "Move";
  #lifted = "";
  #flipped = false;
  /** What the bridge believed when the editor opened. */
  #believed = "";

  /**
   * @param {Ask} ask
   * @param {() => Man[]} menOfGame
   */
  constructor(ask, menOfGame) {
    this.#board.root.onclick = (event) => this.#apply(squareOf(event));
    button("fix-game").onclick = () =>
      this.#start(new Map(menOfGame().map(({ square, letter }) => [square, letter])));
    button("fix-done").onclick = async () => {
      closeDialogs();
      if ((await ask("sync", { board: writePlacement(this.#letters) })).done) await ask("reset");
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
    const palette = part("fix-palette");
    palette.style.gridTemplateColumns = `repeat(${letters.length + 1}, minmax(0, 64px))`;
    palette.replaceChildren(
      ...["Move", ...letters, "Clear", ...letters.toLowerCase()].map((tool) => {
        const isPiece = tool.length === 1;
        return actionButton(
          () => this.#take(tool),
          { "aria-label": isPiece ? pieceName(tool) : tool, "data-tool": tool },
          isPiece ? figure(tool) : tool,
        );
      }),
    );
    this.#flipped = flipped;
    this.#believed = believed;
    this.#start(readPlacement(this.#believed));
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

  /** @param {Map<string, string>} letters */
  #start(letters) {
    this.#letters = letters;
    this.#take("Move");
  }

  /** @param {string} tool */
  #take(tool) {
    this.#tool = tool;
    this.#lifted = "";
    for (const choice of part("fix-palette").children)
      choice.setAttribute("aria-pressed", String(choice.getAttribute("data-tool") === tool));
    this.#draw();
  }

  /** @param {string | undefined} square */
  #apply(square) {
    if (!square) return;
    const lifted = this.#letters.get(this.#lifted);
    if (lifted) {
      this.#letters.delete(this.#lifted);
      this.#letters.set(square, lifted);
      this.#lifted = "";
    } else if (this.#tool === "Move") {
      this.#lifted = this.#letters.has(square) ? square : "";
    } else if (this.#tool === "Clear" || this.#letters.get(square) === this.#tool) {
      this.#letters.delete(square);
    } else {
      this.#letters.set(square, this.#tool);
    }
    this.#draw();
  }

  #draw() {
    this.#board.draw(menOf(this.#letters), this.#flipped, { chosen: [this.#lifted] });
  }
}
