/** @import { MoveDescription, Man } from "./types.js" */
/** @import { Board } from "./board.js" */
import { squareOf } from "./board.js";
import { actionButton, part } from "./dom.js";
import { figure, pieceName } from "./pieces.js";

/** In pixels. */
const dragThreshold = 4;

/** Turns clicks, drags and keys on a board into one of the moves that are on offer. */
export class Mover {
  /** @type {MoveDescription[]} */
  #offered = [];
  /** @type {string[]} The squares chosen so far. */
  #path = [];
  /** @type {{man: HTMLElement, square: string, x: number, y: number, wasChosen: boolean} | undefined} */
  #grip;
  #picker = part("picker");
  #board;
  #play;
  #onChange;

  /**
   * @param {Board} board
   * @param {(description: MoveDescription, dragged: boolean) => Promise<unknown>} play
   * @param {() => void} onChange The marks have changed.
   */
  constructor(board, play, onChange) {
    this.#board = board;
    this.#play = play;
    this.#onChange = onChange;
    board.root.onpointerdown = (event) => this.#press(event);
    board.root.onpointermove = (event) => this.#drag(event);
    board.root.onpointerup = (event) => this.#release(event);
    board.root.onpointercancel = () => this.#letGo();
    // A click with no press before it comes from the keyboard or a screen reader.
    board.root.onclick = (event) => event.detail === 0 && this.#choose(squareOf(event), false);
    this.#picker.onpointerdown = (event) => event.target === this.#picker && this.#cancel();
    addEventListener("keydown", (event) => event.key === "Escape" && this.#cancel());
  }

  /** @param {MoveDescription[]} offered */
  offer(offered) {
    if (JSON.stringify(offered) === JSON.stringify(this.#offered)) return;
    this.#offered = offered;
    this.#clearPath();
    this.#letGo();
  }

  get marks() {
    const next = this.#path.length;
    return {
      movable:
        next > 1 ? [this.#path[next - 1]] : this.#offered.map((description) => description.path[0]),
      chosen: this.#path,
      target:
        next === 0
          ? []
          : this.#candidates().flatMap((description) => [
              description.path[next],
              description.other_end,
            ]),
    };
  }

  /**
   * The pieces, with the one that is part-way through a multiple jump on its latest square.
   * @param {Man[]} men
   */
  midway(men) {
    const [first, last] = [this.#path[0], this.#path[this.#path.length - 1]];
    return this.#picker.hidden
      ? men.map((man) => (man.square === first ? { ...man, square: last } : man))
      : men;
  }

  #candidates() {
    return this.#offered.filter((description) =>
      this.#path.every((square, index) => description.path[index] === square),
    );
  }

  #clearPath() {
    if (this.#picker.contains(document.activeElement))
      this.#board.focusOn(this.#path[this.#path.length - 1]);
    this.#path = [];
    this.#picker.hidden = true;
  }

  #cancel() {
    this.#clearPath();
    this.#onChange();
  }

  /**
   * @param {string | undefined} square
   * @param {boolean} dragged
   */
  async #choose(square, dragged) {
    const { movable, target } = this.marks;
    if (!square || !target.includes(square)) {
      this.#clearPath();
      if (square && !dragged && movable.includes(square)) this.#path = [square];
      return this.#onChange();
    }
    const byOtherEnd = this.#candidates().filter((description) => description.other_end === square);
    this.#path = [...this.#path, square];
    const whole = this.#candidates().filter(
      (description) => description.path.length === this.#path.length,
    );
    const meant = byOtherEnd.length > 0 ? byOtherEnd : whole;
    if (meant.length > 1) this.#askWhich(meant);
    if (meant.length === 1) await this.#finish(meant[0], dragged);
    this.#onChange();
  }

  /**
   * @param {MoveDescription} description
   * @param {boolean} dragged
   */
  async #finish(description, dragged) {
    this.#clearPath();
    await this.#play(description, dragged);
    this.#onChange();
  }

  /** @param {MoveDescription[]} descriptions */
  #askWhich(descriptions) {
    /** @param {MoveDescription} description */
    const rank = (description) => "qrbn".indexOf(description.becomes.toLowerCase());
    const buttons = descriptions
      .sort((a, b) => rank(a) - rank(b))
      .map((description) =>
        actionButton(
          () => this.#finish(description, false),
          { "aria-label": pieceName(description.becomes) },
          figure(description.becomes),
        ),
      );
    this.#picker.replaceChildren(...buttons);
    this.#picker.hidden = false;
    // The press that opened it would otherwise take the focus back.
    setTimeout(() => buttons[0].focus({ preventScroll: true }));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const square = this.#board.squareUnder(event);

    this.#board.root.setPointerCapture(event.pointerId);
    if (!square || this.marks.target.includes(square)) return;
    const midway = this.#path.length > 1 && this.#path.at(-1) === square;
    const wasChosen = this.#path[0] === square && !midway;
    if (!midway) this.#choose(square, false);
    const man = this.#path.at(-1) === square && this.#board.manOn(square);
    if (man) this.#grip = { man, square, x: event.clientX, y: event.clientY, wasChosen };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#grip || !event.isPrimary) return;
    const { man, x, y } = this.#grip;
    if (
      !man.classList.contains("lifted") &&
      Math.hypot(event.clientX - x, event.clientY - y) < dragThreshold
    )
      return;
    const home = /** @type {HTMLElement} */ (man.parentElement).getBoundingClientRect();
    man.classList.add("lifted");
    man.style.translate = `${event.clientX - home.x - home.width / 2}px ${event.clientY - home.y - home.height / 2}px`;
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const square = this.#board.squareUnder(event);
    const grip = this.#grip;
    this.#grip = undefined;
    if (!grip) {
      if (square && this.marks.target.includes(square)) await this.#choose(square, false);
      return;
    }
    if (square !== grip.square) await this.#choose(square, true);
    else if (grip.wasChosen) this.#cancel();
    putDown(grip.man);
  }

  #letGo() {
    if (this.#grip) putDown(this.#grip.man);
    this.#grip = undefined;
  }
}

/** @param {HTMLElement} man */
function putDown(man) {
  man.classList.remove("lifted");
  man.style.translate = "";
}
