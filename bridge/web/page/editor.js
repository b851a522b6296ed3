/** @import { Ask } from "./types.js" */
import { Board, squareOf } from "./board.js";
import { actionButton, button, part } from "./dom.js";
import { closeDialogs, openDialog } from "./overlays.js";
import { figure, pieceName } from "./pieces.js";
import { menOf, readPlacement, writePlacement } from "./squares.js";

const tools = ["Move", ..."KQRBNP", "Clear", ..."kqrbnp"];

/** Lets a person say what really stands on the board, as after a piece has been knocked over. */
export class Editor {
  #board = new Board(part("fix-board"));
  /** @type {Map<string, string>} */
  #letters = new Map();
  #tool = tools[0];
  #lifted = "";
  #flipped = false;
  #ask;

  /**
   * @param {Ask} ask
   * @param {() => string} gameFen
   */
  constructor(ask, gameFen) {
    this.#ask = ask;
    this.#board.root.onclick = (event) => this.#apply(squareOf(event));
    part("fix-palette").append(
      ...tools.map((tool) => {
        const isPiece = tool.length === 1;
        return actionButton(
          () => this.#take(tool),
          { "aria-label": isPiece ? pieceName(tool) : tool },
          isPiece ? figure(tool) : tool,
        );
      }),
    );
    button("fix-game").onclick = () => this.#start(gameFen());
    button("fix-done").onclick = async () => {
      if (!(await ask("sync", { board: writePlacement(this.#letters) })).done) return;
      await ask("reset");
      closeDialogs();
    };
  }

  /**
   * Hands are about to reach over the board, so the arm is stopped first.
   * @param {() => string} believed
   * @param {boolean} flipped
   */
  async open(believed, flipped) {
    if (!(await this.#ask("stop")).done) return;
    this.#flipped = flipped;
    this.#start(believed());
    openDialog("fix-dialog");
  }

  /** @param {string} fen */
  #start(fen) {
    this.#letters = readPlacement(fen);
    this.#take(tools[0]);
  }

  /** @param {string} tool */
  #take(tool) {
    this.#tool = tool;
    this.#lifted = "";
    [...part("fix-palette").children].forEach((choice, index) =>
      choice.setAttribute("aria-pressed", String(tools[index] === tool)),
    );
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
