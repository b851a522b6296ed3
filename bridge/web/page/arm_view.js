// A diagram of the arm from above. It shows which piece is going where, not the true angles.

/** @import { Arm } from "./types.js" */
import { fill, find, prefersStillness, redraw, svg } from "./dom.js";
import { piecesWanted } from "./notices.js";
import { figure } from "./pieces.js";
import { isDark, placeOf, readPlacement, squares } from "./squares.js";

/** @typedef {{x: number, y: number}} Point A square is 10 across. */

const shoulder = { x: 40, y: -17 };
const rest = { x: 84, y: -18 };
const slotsToAColumn = 8;

/**
 * @param {string} place As the bridge names it: "e4", "white slot 3" or "bin".
 * @param {boolean} white The colour of the piece.
 * @param {boolean} flipped
 * @returns {Point}
 */
function pointOf(place, white, flipped) {
  if (squares.includes(place)) {
    const { x, y } = placeOf(place, flipped);
    return { x: 10 * x + 5, y: 10 * y + 5 };
  }
  const [side, , number] = place.split(" ");
  const outwards = (number ? side === "white" : white) === flipped ? -1 : 1;
  if (!number) return { x: 40 + outwards * 54, y: -7 };
  const index = Number(number) - 1;
  return {
    x: 40 + outwards * (49 + 10 * Math.floor(index / slotsToAColumn)),
    y: 10 * (index % slotsToAColumn) + 5,
  };
}

/**
 * @param {Point} centre
 * @param {number} width
 */
const box = ({ x, y }, width, height = width) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/**
 * @param {Arm} arm
 * @param {boolean} flipped
 */
function drawTable(arm, flipped) {
  const { board, slots, carrying } = arm;
  const contents = readPlacement(board);
  /** @type {SVGElement[]} */
  const parts = squares.map((square) =>
    svg("rect", {
      class: isDark(square) ? "dark" : "light",
      ...box(pointOf(square, true, flipped), 10),
    }),
  );
  ["white", "black"].forEach((side, row) => {
    const bin = pointOf("bin", side === "white", flipped);
    parts.push(svg("rect", { class: "bin", rx: 2, ...box(bin, 18, 9) }), svg("text", bin, "bin"));
    [...(slots.split("/")[row] ?? "")].forEach((letter, index) => {
      const place = `${side} slot ${index + 1}`;
      parts.push(svg("rect", { class: "slot", rx: 2, ...box(pointOf(place, true, flipped), 9) }));
      if (letter !== ".") contents.set(place, letter);
    });
  });
  if (carrying?.fetched) contents.delete(carrying.from);
  for (const [place, letter] of contents) {
    const point = pointOf(place, true, flipped);
    parts.push(
      letter === "?"
        ? svg("text", { class: "doubt", ...point }, "?")
        : figure(letter, box(point, 10)),
    );
  }
  for (const { square, wanted } of piecesWanted(arm)) {
    const point = pointOf(square, true, flipped);
    parts.push(
      svg("rect", { class: "wanted", ...box(point, 9) }),
      figure(wanted, { opacity: 0.55, ...box(point, 10) }),
    );
  }
  return parts;
}

export class ArmView {
  #table = svg("g");
  #goal = svg("rect", { class: "goal", rx: 1.5 });
  #link = svg("polyline", { class: "link" });
  #elbow = svg("circle", { class: "joint", r: 3 });
  #load = svg("g");
  #claw = svg("g", {}, svg("circle", { class: "claw", r: 6 }), this.#load);
  #at = rest;
  #target = rest;
  #frame = 0;

  constructor() {
    find("arm-view", SVGSVGElement).append(
      this.#table,
      this.#goal,
      this.#link,
      svg("circle", { class: "joint", cx: shoulder.x, cy: shoulder.y, r: 5.5 }),
      this.#elbow,
      this.#claw,
    );
    this.#pose();
  }

  /**
   * @param {Arm} arm
   * @param {boolean} flipped
   */
  draw(arm, flipped) {
    const { carrying } = arm;
    redraw(this.#table, [arm.board, arm.slots, piecesWanted(arm), carrying, flipped], () =>
      drawTable(arm, flipped),
    );
    redraw(this.#load, carrying, () =>
      carrying?.fetched ? [figure(carrying.piece, box({ x: 0, y: 0 }, 10))] : [],
    );
    fill(this.#goal, { visibility: carrying ? "visible" : "hidden" });
    if (carrying) {
      const white = carrying.piece === carrying.piece.toUpperCase();
      fill(this.#goal, box(pointOf(carrying.to, white, flipped), 9));
      this.#target = pointOf(carrying.fetched ? carrying.to : carrying.from, white, flipped);
    } else if (arm.arm !== "halted") {
      this.#target = rest;
    }
    cancelAnimationFrame(this.#frame);
    this.#animate(performance.now());
  }

  /** @param {number} then */
  #animate(then) {
    this.#frame = requestAnimationFrame((now) => {
      const [x, y] = [this.#target.x - this.#at.x, this.#target.y - this.#at.y];
      const arrived = Math.hypot(x, y) < 0.2 || prefersStillness();
      const share = 1 - Math.exp(Math.min(0, then - now) / 180);
      this.#at = arrived ? this.#target : { x: this.#at.x + share * x, y: this.#at.y + share * y };
      this.#pose();
      if (!arrived) this.#animate(now);
    });
  }

  #pose() {
    const [x, y] = [this.#at.x - shoulder.x, this.#at.y - shoulder.y];
    const bend = 5 / Math.max(Math.hypot(x, y), 1);
    const elbow = { x: shoulder.x + x / 2 + bend * y, y: shoulder.y + y / 2 - bend * x };
    fill(this.#link, {
      points: [shoulder, elbow, this.#at].map((point) => `${point.x},${point.y}`).join(" "),
    });
    fill(this.#elbow, { cx: elbow.x, cy: elbow.y });
    fill(this.#claw, { transform: `translate(${this.#at.x} ${this.#at.y})` });
  }
}
