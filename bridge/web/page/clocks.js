/** @import { GamePage } from "./game_page.js" */
/** @import { ClockTimes, Side } from "./types.js" */
import { part, setText } from "./dom.js";
import { bothSides, endOf } from "./pieces.js";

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
  #nextTick = 0;
  #page;

  /** @param {GamePage} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const { scene, flipped } = this.#page;
    if (!scene) return;
    const { clocks } = scene;
    for (const side of bothSides) {
      const face = part(`${endOf(side, flipped)}-clock`);
      face.hidden = !clocks;
      if (!clocks) continue;
      const time = this.#timeLeft(clocks, side);
      setText(face, clockText(time));
      face.setAttribute("aria-label", `${side}'s clock`);
      face.classList.toggle("running", clocks.running === side);
      face.classList.toggle("low", time < lowTime);
    }

    const due = scene.turn === "person" ? scene.first_move : null;
    const seconds = due?.running && Math.floor(this.#timeLeft(due, due.running) / 1000);
    const deadline = `Make your first move within ${seconds} s, or Lichess aborts the game.`;
    setText(part("deadline"), due ? deadline : "");
    clearTimeout(this.#nextTick);
    if (clocks?.running || due) this.#nextTick = setTimeout(() => this.draw(), 100);
  }

  /**
   * In milliseconds.
   * @param {ClockTimes} clocks
   * @param {Side} side
   */
  #timeLeft({ left, running, read_at }, side) {
    const now = this.#page.bridge.now() ?? read_at;
    const passed = running === side ? Math.max(now - read_at, 0) / 1000 : 0;
    return Math.max(left.values[bothSides.indexOf(side)] - passed, 0);
  }
}
