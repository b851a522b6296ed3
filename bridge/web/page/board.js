/** @import { Man } from "./types.js" */
import { fill, html, prefersStillness, redraw, svg } from "./dom.js";
import { describeMan, drawMan } from "./pieces.js";
import { isDark, placeOf, squareAt, squares } from "./squares.js";

/** @type {Record<string, [number, number]>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string>} */
const spokenMarks = {
  chosen: "chosen",
  target: "legal move",
  check: "in check",
  able: "can move",
  wanted: "a piece is wanted here",
  differs: "not as it should be",
  lit: "a piece is sensed",
};

/** Sixty-four buttons that show a position. It knows no rules. */
export class Board {
  #cells = new Map(
    squares.map((square) => [
      square,
      html("button", { "data-square": square, tabindex: square === "e2" ? 0 : -1 }),
    ]),
  );
  #arrows = svg("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": true });
  #flipped = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /**
   * @param {Man[]} men
   * @param {boolean} flipped
   * @param {Record<string, string[]>} marks The squares that get each class.
   * @param {Record<string, string>} names What the game calls its squares, if not "e4".
   */
  draw(men, flipped, marks, names = {}) {
    this.#flipped = flipped;
    redraw(this.root, flipped, () => {
      const cells = [...this.#cells.values()];
      return [...(flipped ? cells.reverse() : cells), this.#arrows];
    });
    for (const [square, cell] of this.#cells) {
      const man = men.find((one) => one.square === square);
      const classes = Object.keys(marks).filter((mark) => marks[mark].includes(square));
      const label = [
        names[square] ?? square,
        man && describeMan(man),
        ...classes.map((mark) => spokenMarks[mark]),
      ]
        .filter(Boolean)
        .join(", ");
      fill(cell, {
        class: ["square", isDark(square) ? "dark" : "light", ...classes].join(" "),
        "aria-label": label,
      });
      cell.title = man?.guesses.length ? describeMan(man) : "";
      const { x, y } = placeOf(square, flipped);
      redraw(cell, [man, flipped, names[square]], () => [
        names[square] ? html("span", { class: "number" }, names[square]) : "",
        x === 0 ? html("span", { class: "rank-name" }, square[1]) : "",
        y === 7 ? html("span", { class: "file-name" }, square[0]) : "",
        man ? drawMan(man) : "",
      ]);
    }
  }

  /** @param {string[][]} paths The best first. */
  drawArrows(paths) {
    redraw(this.#arrows, [paths, this.#flipped], () =>
      paths.map((path, rank) => {
        const [from, to] = path.slice(0, 2).map((square) => placeOf(square, this.#flipped));
        const length = Math.hypot(to.x - from.x, to.y - from.y);
        const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
        const half = rank === 0 ? 0.09 : 0.045;
        return svg("path", {
          d: `M.3 ${-half}H${length - 0.4}v-.15L${length - 0.05} 0 ${length - 0.4} ${half + 0.15}v-.15H.3z`,
          transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${angle})`,
          opacity: rank === 0 ? 0.75 : 0.35,
        });
      }),
    );
  }

  /** @param {PointerEvent} event */
  squareUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    return squareAt(
      Math.floor((8 * (clientX - left)) / width),
      Math.floor((8 * (clientY - top)) / height),
      this.#flipped,
    );
  }

  /**
   * @param {string} square
   * @returns {HTMLElement | null | undefined}
   */
  manOn(square) {
    return this.#cells.get(square)?.querySelector(".man");
  }

  /**
   * Animates the piece that stands at the end of `path`, as if it had just moved along it.
   * @param {string[]} path
   */
  slide(path) {
    if (prefersStillness()) return;
    const last = path[path.length - 1];
    const end = placeOf(last, this.#flipped);
    const frames = path.map((square) => {
      const { x, y } = placeOf(square, this.#flipped);
      return { translate: `${100 * (x - end.x)}% ${100 * (y - end.y)}%`, zIndex: 4 };
    });
    this.manOn(last)?.animate(frames, { duration: 200 * (path.length - 1), easing: "ease-out" });
  }

  /** @param {string} square */
  focusOn(square) {
    for (const [name, cell] of this.#cells) cell.tabIndex = name === square ? 0 : -1;
    this.#cells.get(square)?.focus();
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const square = squareOf(event);
    if (!square || !(event.key in steps)) return;
    event.preventDefault();
    const { x, y } = placeOf(square, this.#flipped);
    const [right, down] = steps[event.key];
    this.focusOn(squareAt(x + right, y + down, this.#flipped) ?? square);
  }
}

/** @param {Event} event */
export const squareOf = ({ target }) =>
  (target instanceof Element && target.closest("[data-square]")?.getAttribute("data-square")) ||
  undefined;
