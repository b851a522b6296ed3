/** @import { ClockTimes, Scene, Side } from "./types.js" */
import { part, setText } from "./dom.js";

// In milliseconds.
const lowTime = 20_000;
const tenthsBelow = 10_000;

/** @param {number} milliseconds */
function clockText(milliseconds) {
  if (milliseconds < tenthsBelow) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  if (seconds >= 3600) parts.unshift(Math.floor(seconds / 3600));
  return parts.map((count, index) => String(count).padStart(index ? 2 : 1, "0")).join(":");
}

/**
 * The two clocks beside the board, and the deadline for a first move online. The bridge keeps the
 * time, and these only count down from it.
 */
export class ClockFaces {
  /** @type {ClockTimes | null} */
  #clocks = null;
  /** @type {ClockTimes | null} */
  #firstMove = null;
  #flipped = false;
  #ticking = 0;
  #now;

  /** @param {() => number | undefined} now The bridge's time, in microseconds. */
  constructor(now) {
    this.#now = now;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} flipped
   */
  show({ clocks, first_move, turn }, flipped) {
    this.#clocks = clocks;
    this.#firstMove = turn === "person" ? first_move : null;
    this.#flipped = flipped;
    clearInterval(this.#ticking);
    if (clocks?.running || this.#firstMove) this.#ticking = setInterval(() => this.#draw(), 100);
    this.#draw();
  }

  /**
   * In milliseconds.
   * @param {ClockTimes} clocks
   * @param {Side} side
   */
  #timeLeft({ left, running, read_at }, side) {
    const passed = running === side ? Math.max((this.#now() ?? read_at) - read_at, 0) / 1000 : 0;
    return Math.max(left.values[side === "white" ? 0 : 1] - passed, 0);
  }

  #draw() {
    this.#drawFace(part("near-clock"), this.#flipped ? "black" : "white");
    this.#drawFace(part("far-clock"), this.#flipped ? "white" : "black");
    const due = this.#firstMove;
    const seconds = due?.running && Math.floor(this.#timeLeft(due, due.running) / 1000);
    setText(
      part("deadline"),
      due ? `Make your first move within ${seconds} s, or Lichess aborts the game.` : "",
    );
  }

  /**
   * @param {HTMLElement} face
   * @param {Side} side
   */
  #drawFace(face, side) {
    face.hidden = !this.#clocks;
    if (!this.#clocks) return;
    const time = this.#timeLeft(this.#clocks, side);
    setText(face, clockText(time));
    face.setAttribute("aria-label", `${side}'s clock`);
    face.classList.toggle("running", this.#clocks.running === side);
    face.classList.toggle("low", time < lowTime);
  }
}
