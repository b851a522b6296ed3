// The picture of a lesson's step: the board, the place to teach, and each square's error.

/** @import { ErrorMap, Lesson } from "./types.js" */
import { find, part, redraw, setText, svg } from "./dom.js";
import { box, drawPlaces, pointOf, RobotFigure, toPicture } from "./robot_figure.js";
import { squareAt, squares } from "./squares.js";

/** Roughly where each side's slots will be, in squares from a1. */
const usualPlaces = new Map([
  ["white slots", { x: 8.3, y: 3.5 }],
  ["black slots", { x: -1.3, y: 3.5 }],
]);

/**
 * @param {ErrorMap} errors
 * @param {string} square
 * @returns {SVGElement[]}
 */
function drawError({ squares: entries, large }, square) {
  const { taught, error, wrong } = entries[square];
  const point = pointOf(square, null, false) ?? { x: 0, y: 0 };
  if (wrong) return [svg("rect", { class: "wrong", ...box(point, 10) })];
  if (error === null)
    return taught ? [svg("circle", { class: "taught", cx: point.x, cy: point.y, r: 2.5 })] : [];
  return [
    svg("rect", { fill: "#fff", ...box(point, 9) }),
    svg("rect", { class: "error", opacity: Math.min(error / large, 1), ...box(point, 9) }),
    svg("text", { class: "figure", ...point }, error.toFixed(error < 10 ? 1 : 0)),
  ];
}

/** @param {Lesson} lesson */
function drawTarget({ step, drawing }) {
  if (step === "spare queens")
    return ["white slot 1", "black slot 1"].flatMap((slot) => ring(pointOf(slot, drawing, false)));
  const usual = usualPlaces.get(step);
  if (!usual) return ring(pointOf(step, drawing, false));
  const { x } = toPicture(usual, false);
  return [svg("rect", { class: "target", x: x - 3, y: 1, width: 6, height: 78, rx: 2 })];
}

/** @param {{x: number, y: number} | undefined} point */
const ring = (point) => (point ? [svg("rect", { class: "target", rx: 2, ...box(point, 11) })] : []);

function drawLetters() {
  return [..."abcdefgh"].flatMap((file, index) => [
    svg("text", { x: 10 * index + 5, y: 84 }, file),
    svg("text", { x: -3.5, y: 75 - 10 * index }, String(index + 1)),
  ]);
}

export class StepView {
  #picture = find("step-view", SVGSVGElement);
  #board = svg("g");
  #robot = new RobotFigure(this.#picture, this.#board, [
    { x: -12, y: 40 },
    { x: 92, y: 82 },
  ]);

  /** @param {(square: string) => void} onSquare */
  constructor(onSquare) {
    this.#picture.onclick = ({ clientX, clientY }) => {
      const toUnits = this.#picture.getScreenCTM()?.inverse();
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toUnits);
      const square = squareAt(Math.floor(x / 10), Math.floor(y / 10), false);
      if (square) onSquare(square);
    };
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    const { errors, drawing, step } = lesson;
    redraw(this.#board, [errors, drawing?.places, step], () => [
      ...drawPlaces(drawing, false),
      ...drawLetters(),
      ...squares.flatMap((square) => drawError(errors, square)),
      ...drawTarget(lesson),
    ]);
    this.#robot.show(drawing, false);
    const measured = squares.some((square) => errors.squares[square].error !== null);
    const legend = `Each number is how far a taught square is from where it was expected, in ${errors.unit}.`;
    setText(part("legend"), measured ? legend : "");
  }
}
