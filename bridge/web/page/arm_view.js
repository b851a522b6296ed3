// The robot at its board, with the pieces where it believes them to be.

/** @import { Arm, Reply, Sketch } from "./types.js" */
import { find, redraw, svg } from "./dom.js";
import { piecesWanted } from "./notices.js";
import { figure } from "./pieces.js";
import { box, drawPlaces, pointOf, RobotFigure } from "./robot_figure.js";
import { readPlacement } from "./squares.js";

/** In milliseconds. */
const sketchPeriod = 130;
/** Each answer has the pose that the robot gave when it was last asked. */
const sketchesOnceStill = 3;

/**
 * By square or slot.
 * @param {Arm} arm
 */
function contentsOf({ board, slots, carrying }) {
  const contents = readPlacement(board);
  ["white", "black"].forEach((side, row) =>
    [...(slots.split("/")[row] ?? "")].forEach((letter, index) => {
      if (letter !== ".") contents.set(`${side} slot ${index + 1}`, letter);
    }),
  );
  if (carrying?.fetched) contents.delete(carrying.from);
  return contents;
}

/**
 * @param {Arm} arm
 * @param {Sketch | null} sketch
 * @param {boolean} flipped
 */
function drawTable(arm, sketch, flipped) {
  /** @type {SVGElement[]} */
  const parts = drawPlaces(sketch, flipped);
  /**
   * @param {string} place
   * @param {(point: {x: number, y: number}) => SVGElement} make
   */
  const add = (place, make) => {
    const point = pointOf(place, sketch, flipped);
    if (point) parts.push(make(point));
  };
  for (const [place, letter] of contentsOf(arm)) {
    add(place, (point) =>
      letter === "?"
        ? svg("text", { class: "doubt", ...point }, "?")
        : figure(letter, box(point, 10)),
    );
  }
  for (const { square, wanted } of piecesWanted(arm)) {
    add(square, (point) => svg("rect", { class: "wanted", ...box(point, 9) }));
    if (wanted) add(square, (point) => figure(wanted, { opacity: 0.55, ...box(point, 10) }));
  }
  if (arm.carrying) {
    const { piece, to } = arm.carrying;
    const side = piece === piece.toUpperCase() ? "white" : "black";
    add(to === "bin" ? `${side} bin` : to, (point) =>
      svg("rect", { class: "goal", rx: 1.5, ...box(point, 9) }),
    );
  }
  return parts;
}

export class ArmView {
  #picture = find("arm-view", SVGSVGElement);
  #table = svg("g");
  #robot = new RobotFigure(this.#picture);
  /** @type {Arm | undefined} */
  #arm;
  #flipped = false;
  /** @type {Sketch | null} */
  #sketch = null;
  #sketchesLeft = 0;
  #polling = false;
  #fetchSketch;

  /** @param {() => Promise<Reply>} fetchSketch Says nothing if it fails. */
  constructor(fetchSketch) {
    this.#fetchSketch = fetchSketch;
    this.#picture.append(this.#table, this.#robot.node);
  }

  /**
   * @param {Arm} arm
   * @param {boolean} flipped
   */
  show(arm, flipped) {
    if (
      arm.arm !== this.#arm?.arm ||
      arm.port !== this.#arm.port ||
      arm.teaching !== this.#arm.teaching
    )
      this.#sketchesLeft = sketchesOnceStill;
    this.#arm = arm;
    this.#flipped = flipped;
    this.#draw(arm);
    if (!this.#polling) this.#poll();
  }

  /** @param {Arm} arm */
  #draw(arm) {
    const { board, slots, carrying } = arm;
    const source = [board, slots, piecesWanted(arm), carrying, this.#flipped, this.#sketch?.places];
    redraw(this.#table, source, () => drawTable(arm, this.#sketch, this.#flipped));
    redraw(this.#robot.load, carrying, () =>
      carrying?.fetched ? [figure(carrying.piece, box({ x: 0, y: 0 }, 10))] : [],
    );
    this.#robot.show(this.#sketch, this.#flipped);
  }

  async #poll() {
    this.#polling = true;
    while (this.#arm && (this.#arm.arm === "moving" || this.#sketchesLeft-- > 0)) {
      const { done, lost, text } = await this.#fetchSketch();
      if (lost) break;
      this.#sketch = done ? JSON.parse(text) : null;
      this.#draw(this.#arm);
      await new Promise((resume) => setTimeout(resume, document.hidden ? 1000 : sketchPeriod));
    }
    this.#polling = false;
  }
}
