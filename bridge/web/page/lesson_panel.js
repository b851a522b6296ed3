/** @import { Lesson, TeachActionKind } from "./types.js" */
import { actionButton, button, capitalised, fill, html, part, redraw, setText } from "./dom.js";
import { StepView } from "./step_view.js";

/**
 * A pair of buttons that steer the robot: what they send, their labels, and the text between them.
 * @typedef {{kind: TeachActionKind, less: string, more: string, text: string}} Axis
 */

/** @type {Axis[]} */
const boardAxes = [
  { kind: "shift", less: "Towards the a-file", more: "Towards the h-file", text: "a … h" },
  { kind: "shift", less: "Towards rank 1", more: "Towards rank 8", text: "1 … 8" },
  { kind: "shift", less: "Down", more: "Up", text: "down … up" },
];

/**
 * @param {TeachActionKind} kind
 * @param {{name: string, value: number | null}} joint
 */
function jointAxis(kind, { name, value }) {
  return { kind, less: `Less ${name}`, more: `More ${name}`, text: `${name} ${value}` };
}

/** In milliseconds. A press that comes sooner after an answer is the rest of a double tap. */
const timeToReadStep = 600;

/** A lesson's step, and the buttons that steer the robot. */
export class LessonPanel {
  #view = new StepView((name) => this.#lesson?.step === "" && this.#move("go_to", { name }));
  /** @type {Lesson | undefined} */
  #lesson;
  #stepSize = 2;
  #overBoard = true;
  #answering = false;
  /** @type {string[]} The warning about the latest step, and why the robot cannot move. */
  warnings = [];
  #act;

  /** @param {(kind: TeachActionKind, details?: object) => Promise<void>} act */
  constructor(act) {
    this.#act = act;
    /** @type {Record<string, TeachActionKind>} */
    const answers = { back: "go_back", skip: "skip", accept: "accept", trust: "trust_fit" };
    for (const [id, kind] of Object.entries(answers)) button(id).onclick = () => this.#answer(kind);
    button("grip").onclick = () => this.#move("toggle_claw");
    button("test-move").onclick = () => this.#move("test_move");
    button("by-joints").onclick = () => this.#choose(this.#stepSize, false);
    button("by-board").onclick = () => this.#choose(this.#stepSize, true);
  }

  get moving() {
    return this.#lesson?.moving ?? false;
  }

  /** Whether a step was answered so recently that a press may still be meant for it. */
  get answering() {
    return this.#answering;
  }

  /**
   * Sends the step's name too, so that the bridge refuses an answer from an outdated page.
   * @param {TeachActionKind} kind
   */
  async #answer(kind) {
    if (this.#answering) return;
    this.#setAnswering(true);
    try {
      await this.#act(kind, { name: this.#lesson?.step });
    } finally {
      setTimeout(() => this.#setAnswering(false), timeToReadStep);
    }
  }

  /**
   * Does nothing just after an answer, when another button may have slid under the finger.
   * @param {TeachActionKind} kind
   * @param {object} [details]
   */
  #move(kind, details) {
    if (!this.#answering) this.#act(kind, details);
  }

  /** @param {boolean} answering */
  #setAnswering(answering) {
    this.#answering = answering;
    if (this.#lesson) this.show(this.#lesson);
  }

  /**
   * @param {number} stepSize
   * @param {boolean} overBoard
   */
  #choose(stepSize, overBoard) {
    this.#stepSize = stepSize;
    this.#overBoard = overBoard;
    if (this.#lesson) this.show(this.#lesson);
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    this.#lesson = lesson;
    const { step, paused } = lesson;
    setText(part("task"), taskOf(lesson));
    this.#view.show(lesson);
    const warnings = this.warnings.length > 0 ? this.warnings : lesson.problems.slice(0, 3);
    redraw(part("warnings"), warnings, () =>
      warnings.map((text) => html("p", { class: "warning" }, text)),
    );

    const steers = step !== "" && !/slots$|^spare/.test(step);
    part("waking").hidden = !paused;
    part("steering").hidden = paused;
    fill(part("steering"), { "aria-busy": lesson.moving || this.#answering });
    part("jogging").hidden = button("grip").hidden = !steers;
    button("skip").hidden = button("accept").hidden = step === "";
    button("trust").hidden = !lesson.may_trust_fit;
    part("ending").hidden = !lesson.finished;
    setText(button("grip"), lesson.gripping ? "Let go" : "Try a grip");
    this.#showJogging(lesson);
  }

  /** @param {Lesson} lesson */
  #showJogging({ drawing, joints, claw, step_sizes, joint_unit, jogs_over_board, step }) {
    const mayShift = jogs_over_board && drawing !== null && !step.endsWith("claw");
    const shifts = mayShift && this.#overBoard;
    part("modes").hidden = !mayShift;
    fill(button("by-joints"), { "aria-pressed": !shifts });
    fill(button("by-board"), { "aria-pressed": shifts });

    const unit = shifts || joint_unit === "mm" ? " mm" : "°";
    redraw(part("step-sizes"), [step_sizes, this.#stepSize, unit], () =>
      step_sizes.map((size) =>
        actionButton(
          () => this.#choose(size, this.#overBoard),
          { "aria-pressed": size === this.#stepSize },
          size + unit,
        ),
      ),
    );
    if (step.endsWith("claw"))
      this.#showAxes([jointAxis("jog_claw", { name: "claw", value: claw })]);
    else this.#showAxes(shifts ? boardAxes : joints.map((joint) => jointAxis("jog", joint)));
  }

  /** @param {Axis[]} axes */
  #showAxes(axes) {
    // The buttons stay while the values change, so that no press is lost.
    const labels = axes.map(({ less }) => less);
    redraw(part("axes"), labels, () =>
      axes.map(({ kind, less, more }, index) => {
        /** @param {number} sign */
        const jog = (sign) => this.#move(kind, { index, by: sign * this.#stepSize });
        const minus = actionButton(() => jog(-1), { "aria-label": less }, "−");
        const plus = actionButton(() => jog(1), { "aria-label": more }, "+");
        return html("div", { class: "axis" }, minus, html("span"), plus);
      }),
    );
    for (const [index, label] of part("axes").querySelectorAll("span").entries())
      setText(label, axes[index].text);
  }
}

/** @param {Lesson} lesson */
function taskOf({ paused, resumption, step, instruction, finished }) {
  if (paused) return `Take the pieces off the board, and stand clear. “Go on” ${resumption}`;
  if (step) return capitalised(instruction);
  if (!finished)
    return `${instruction} Press Back or a square to teach what is missing, or leave the lesson and go on with it later.`;
  return "Teaching is complete. To try it, put a pawn on b2 and press “Test move”: the robot carries it to g7 and back. To teach a square again, press that square.";
}
