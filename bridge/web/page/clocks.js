/** @import { Clocks, Side } from "./types.js" */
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

/** The two clocks beside the board. The bridge keeps the time, and these only count down from it. */
export class ClockFaces {
  /** @type {Clocks | null} */
  #clocks = null;
  #flipped = false;
  #ticking = 0;
  #now;

  /** @param {() => number | undefined} now The bridge's time, in microseconds. */
  constructor(now) {
    this.#now = now;
  }

  /**
   * @param {Clocks | null} clocks
   * @param {boolean} flipped
   */
  show(clocks, flipped) {
    this.#clocks = clocks;
    this.#flipped = flipped;
    clearInterval(this.#ticking);
    if (clocks?.running) this.#ticking = setInterval(() => this.#draw(), 100);
    this.#draw();
  }

  #draw() {
    this.#drawFace(part("near-clock"), this.#flipped ? "black" : "white");
    this.#drawFace(part("far-clock"), this.#flipped ? "white" : "black");
  }

  /**
   * @param {HTMLElement} face
   * @param {Side} side
   */
  #drawFace(face, side) {
    face.hidden = !this.#clocks;
    if (!this.#clocks) return;
    const { left, running, read_at } = this.#clocks;
    const passed = running === side ? Math.max((this.#now() ?? read_at) - read_at, 0) / 1000 : 0;
    const time = Math.max(left.values[side === "white" ? 0 : 1] - passed, 0);
    setText(face, clockText(time));
    face.setAttribute("aria-label", `${side}'s clock`);
    face.classList.toggle("running", running === side);
    face.classList.toggle("low", time < lowTime);
  }
}
