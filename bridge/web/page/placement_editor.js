import { Board, squareOf } from "./board.js";
import { actionButton, html } from "./dom.js";
import { figure, pieceName } from "./pieces.js";
import { menOf } from "./squares.js";

/** In pixels. */
const dragThreshold = 6;

/** A board and a palette, on which pieces are put by dragging, by clicks or from the keyboard. */
export class PlacementEditor {
  /** @type {Map<string, string>} By square. */
  letters = new Map();
  #tool = "Move";
  #lifted = "";
  #flipped = false;
  /** Set briefly after a drop, so that the click that ends a drag is ignored. */
  #dropped = false;
  #board;
  #palette;

  /**
   * @param {HTMLElement} board
   * @param {HTMLElement} palette
   */
  constructor(board, palette) {
    this.#board = new Board(board);
    this.#palette = palette;
    board.onclick = (event) => this.#dropped || this.#apply(squareOf(event));
    board.onpointerdown = (event) => {
      const square = squareOf(event) ?? "";
      this.#pickUp(event, this.letters.get(square), square);
    };
  }

  /**
   * @param {string} pieces The letters of White's pieces.
   * @param {boolean} flipped
   */
  offer(pieces, flipped) {
    this.#flipped = flipped;
    this.#palette.style.gridTemplateColumns = `repeat(${pieces.length + 1}, minmax(0, 64px))`;
    this.#palette.replaceChildren(
      ...["Move", ...pieces, "Clear", ...pieces.toLowerCase()].map((tool) => {
        const isPiece = tool.length === 1;
        const choice = actionButton(
          () => this.#dropped || this.#take(tool),
          { "aria-label": isPiece ? pieceName(tool) : tool, "data-tool": tool },
          isPiece ? figure(tool) : tool,
        );
        if (isPiece) choice.onpointerdown = (event) => this.#pickUp(event, tool, "");
        return choice;
      }),
    );
  }

  /** @param {Map<string, string>} letters */
  start(letters) {
    this.letters = letters;
    this.#take("Move");
  }

  /** @param {string} tool */
  #take(tool) {
    this.#tool = tool;
    this.#lifted = "";
    for (const choice of this.#palette.children)
      choice.setAttribute("aria-pressed", String(choice.getAttribute("data-tool") === tool));
    this.#draw();
  }

  /** @param {string | undefined} square */
  #apply(square) {
    if (!square) return;
    const lifted = this.letters.get(this.#lifted);
    if (lifted) return this.#put(lifted, this.#lifted, square);
    if (this.#tool === "Move") {
      this.#lifted = this.letters.has(square) ? square : "";
    } else if (this.#tool === "Clear" || this.letters.get(square) === this.#tool) {
      this.letters.delete(square);
    } else {
      this.letters.set(square, this.#tool);
    }
    this.#draw();
  }

  /**
   * @param {string} letter
   * @param {string} from Empty for the palette.
   * @param {string | undefined} to Undefined if the piece was dropped off the board.
   */
  #put(letter, from, to) {
    this.letters.delete(from);
    if (to) this.letters.set(to, letter);
    this.#lifted = "";
    this.#draw();
  }

  /**
   * @param {PointerEvent} press
   * @param {string | undefined} letter
   * @param {string} from
   */
  #pickUp(press, letter, from) {
    if (!letter || press.button !== 0 || !press.isPrimary) return;
    const size = this.#board.root.clientWidth / 8;
    const ghost = html("div", { class: "ghost" }, figure(letter));
    ghost.style.width = `${size}px`;
    const ending = new AbortController();
    const { signal } = ending;
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const distance = Math.hypot(clientX - press.clientX, clientY - press.clientY);
      if (!ghost.isConnected && distance < dragThreshold) return;
      ghost.style.translate = `${clientX - size / 2}px ${clientY - size / 2}px`;
      document.body.append(ghost);
      this.#board.manOn(from)?.classList.add("faint");
    };
    /** @param {PointerEvent} event */
    const drop = (event) => {
      ending.abort();
      if (!ghost.isConnected) return;
      ghost.remove();
      this.#board.manOn(from)?.classList.remove("faint");
      this.#dropped = true;
      setTimeout(() => (this.#dropped = false));
      if (event.type === "pointerup") this.#put(letter, from, this.#board.squareUnder(event));
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", drop, { signal });
  }

  #draw() {
    this.#board.draw(menOf(this.letters), this.#flipped, {
      chosen: [this.#lifted],
      movable: [...this.letters.keys()],
    });
  }
}
