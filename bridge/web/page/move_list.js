/** @import { Entry, Side } from "./types.js" */
import { actionButton, button, html, markCurrent, part } from "./dom.js";
import { greyOut } from "./greying.js";

/** @type {Record<string, string>} */
export const signs = { "": "", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** The list of moves, and the buttons and keys that step through it. */
export class MoveList {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Side} */
  #first = "white";
  /** @type {string[]} */
  #marks = [];
  /** @type {string[]} A text for each move that the list shows, with its mark. */
  #drawn = [];
  #onChange;
  /** How many entries lead to the position that is shown. */
  shown = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    button("first").onclick = () => this.show(0);
    button("previous").onclick = () => this.show(this.shown - 1);
    button("next").onclick = () => this.show(this.shown + 1);
    button("last").onclick = () => this.show(Infinity);
    addEventListener("keydown", (event) => {
      if (event.target instanceof Element && event.target.closest("input, select, dialog, .board"))
        return;
      if (event.key === "ArrowLeft") this.show(this.shown - 1);
      if (event.key === "ArrowRight") this.show(this.shown + 1);
    });
    // The list shrinks when advice or a prompt appears.
    new ResizeObserver(() => this.#scrollToShown()).observe(part("moves"));
  }

  get live() {
    return this.shown === this.#entries.length;
  }

  /**
   * @param {Entry[]} entries
   * @param {Side} first
   * @param {string[]} marks A review's mark for each move.
   */
  set(entries, first, marks = []) {
    this.#marks = marks;
    this.#first = first;
    this.#entries = entries;
    this.shown = entries.length;
    this.#draw();
  }

  /** @param {number} count */
  show(count) {
    this.shown = Math.max(0, Math.min(count, this.#entries.length));
    this.#draw();
    this.#onChange();
  }

  #draw() {
    const list = part("moves");
    this.#drawChangedRows(list);
    markCurrent(list, this.shown);
    this.#scrollToShown();
    for (const id of ["first", "previous"])
      greyOut(button(id), this.shown === 0 ? "This is the first position." : "");
    for (const id of ["next", "last"])
      greyOut(button(id), this.live ? "This is the present position." : "");
  }

  /**
   * A game changes at its end, so the rows before that are kept.
   * @param {Element} list
   */
  #drawChangedRows(list) {
    const entries = this.#entries;
    const wanted = entries.map(({ report }, index) => `${report} ${this.#marks[index] ?? ""}`);
    let same = 0;
    while (same < wanted.length && wanted[same] === this.#drawn[same]) ++same;
    if (same === wanted.length && same === this.#drawn.length) return;
    this.#drawn = wanted;

    const firstNumber = entries[0]?.number ?? 0;
    const keptRows = same > 0 ? entries[same - 1].number - firstNumber : 0;
    while (list.children.length > keptRows) list.lastElementChild?.remove();
    list.append(...this.#rowsFrom(firstNumber + keptRows));
  }

  #scrollToShown() {
    const list = part("moves");
    const move = list.querySelectorAll("button")[this.shown - 1];
    list.scrollTop = move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0;
  }

  /** @param {number} firstNumber */
  #rowsFrom(firstNumber) {
    /** @type {Map<number, {white: HTMLElement, black: HTMLElement}>} */
    const rows = new Map();
    this.#entries.forEach(({ number, side, description, failure }, index) => {
      if (number < firstNumber) return;
      const row = rows.get(number) ?? { white: html("span"), black: html("span") };
      rows.set(number, row);
      const mark = this.#marks[index] ?? "";
      const label = `${side} ${description.spoken}${failure && `, which ${failure}`}${mark && `, ${mark}`}`;
      row[side].append(
        actionButton(
          () => this.show(index + 1),
          { class: failure ? "failed" : mark, "aria-label": label },
          description.written + signs[mark],
        ),
      );
    });
    const second = this.#first === "white" ? "black" : "white";
    return [...rows].map(([number, row]) =>
      html("li", {}, html("span", {}, String(number)), row[this.#first], row[second]),
    );
  }
}
