// The robot at its board, with the pieces where it believes them to be.

/** @import { Arm, Reply, PoseDrawing } from "./types.js" */
import { find, redraw, svg } from "./dom.js";
import { piecesWanted } from "./notices.js";
import { figure } from "./pieces.js";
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
    const side = piece === piece.toUpperCase() ? "white" : "black";
    add(to === "bin" ? `${side} bin` : to, (point) =>
      svg("rect", { class: "goal", rx: 1.5, ...box(point, 9) }),
    );
  }
  return parts;
}

export class ArmView {
  #picture = find("arm-view", SVGSVGElement);
  #surface = svg("g");
  #robot = new RobotFigure(this.#picture);
  /** @type {Arm | undefined} */
  #arm;
  #flipped = false;
  /** @type {PoseDrawing | null} */
  #drawing = null;
  #drawingsLeft = 0;
  #polling = false;
  #fetchDrawing;

  /** @param {() => Promise<Reply>} fetchDrawing Shows no message if it fails. */
  constructor(fetchDrawing) {
    this.#fetchDrawing = fetchDrawing;
    this.#picture.append(this.#surface, this.#robot.node);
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
      this.#drawingsLeft = drawingsOnceStill;
    this.#arm = arm;
    this.#flipped = flipped;
    this.#draw(arm);
    if (!this.#polling) this.#poll();
  }

  /** @param {Arm} arm */
  #draw(arm) {
    const { board, slots, carrying } = arm;
    const source = [
      board,
      slots,
      piecesWanted(arm),
      carrying,
      this.#flipped,
      this.#drawing?.places,
    ];
    redraw(this.#surface, source, () => drawBoardAndSlots(arm, this.#drawing, this.#flipped));
    redraw(this.#robot.load, carrying, () =>
      carrying?.fetched ? [figure(carrying.piece, box({ x: 0, y: 0 }, 10))] : [],
    );
    this.#robot.show(this.#drawing, this.#flipped);
  }

  async #poll() {
    this.#polling = true;
    while (this.#arm && (this.#arm.arm === "moving" || this.#drawingsLeft-- > 0)) {
      const { done, lost, text } = await this.#fetchDrawing();
      if (lost) break;
      this.#drawing = done ? JSON.parse(text) : null;
      this.#draw(this.#arm);
      await new Promise((resume) => setTimeout(resume, document.hidden ? 1000 : drawingPeriod));
    }
    this.#polling = false;
  }
}
