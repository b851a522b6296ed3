/** @import { GamePage } from "./game_page.js" */
/** @import { Arm, PoseDrawing } from "./types.js" */
import { find, redraw, svg } from "./dom.js";
import { piecesWanted } from "./notices.js";
import { colourOf, figure } from "./pieces.js";
import { box, drawPlaces, pointOf, RobotFigure } from "./robot_figure.js";
import { readPlacement } from "./squares.js";

/** In milliseconds. */
const drawingPeriod = 130;
/** Each reply has the pose from the poll before, so polling goes on briefly after a move. */
const drawingsOnceStill = 3;

/**
 * The letter of the piece on each square and slot.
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
 * @param {PoseDrawing | null} drawing
 * @param {boolean} flipped
 */
function drawBoardAndSlots(arm, drawing, flipped) {
  /** @type {SVGElement[]} */
  const parts = drawPlaces(drawing, flipped);
  /**
   * @param {string} place
   * @param {(point: {x: number, y: number}) => SVGElement} make
   */
  const add = (place, make) => {
    const point = pointOf(place, drawing, flipped);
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
    add(to === "bin" ? `${colourOf(piece)} bin` : to, (point) =>
      svg("rect", { class: "goal", rx: 1.5, ...box(point, 9) }),
    );
  }
  return parts;
}

/** The robot at its board, with the pieces where it believes them to be. */
export class ArmView {
  #surface = svg("g");
  #robot = new RobotFigure(find("arm-view", SVGSVGElement), this.#surface);
  /** @type {PoseDrawing | null} */
  #drawing = null;
  /** The pose is fetched again whenever this changes. */
  #condition = "";
  #drawingsLeft = 0;
  #polling = false;
  #page;

  /** @param {GamePage} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const { arm, flipped } = this.#page;
    if (!arm) return;
    const { board, slots, carrying } = arm;
    const source = [board, slots, piecesWanted(arm), carrying, flipped, this.#drawing?.places];
    redraw(this.#surface, source, () => drawBoardAndSlots(arm, this.#drawing, flipped));
    redraw(this.#robot.load, carrying, () =>
      carrying?.fetched ? [figure(carrying.piece, box({ x: 0, y: 0 }, 10))] : [],
    );
    this.#robot.show(this.#drawing, flipped);

    const condition = [arm.arm, arm.port, arm.teaching].join();
    if (condition !== this.#condition) this.#drawingsLeft = drawingsOnceStill;
    this.#condition = condition;
    if (!this.#polling) this.#poll();
  }

  async #poll() {
    this.#polling = true;
    while (this.#page.arm?.arm === "moving" || this.#drawingsLeft-- > 0) {
      const { done, lost, text } = await this.#page.bridge.send("pose-drawing");
      if (lost) break;
      this.#drawing = done ? JSON.parse(text) : null;
      this.draw();
      await new Promise((resume) => setTimeout(resume, document.hidden ? 1000 : drawingPeriod));
    }
    this.#polling = false;
  }
}
