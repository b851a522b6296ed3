/** @import { GameSettings, OpponentChoice } from "./types.js" */
import { capitalised, find, part, setText } from "./dom.js";

const levelNames = new Map([
  [400, "Beginner"],
  [800, "Novice"],
  [1200, "Casual"],
  [1600, "Club"],
  [2000, "Expert"],
  [2400, "Master"],
]);

/** @param {string} name */
export const titleOf = (name) => capitalised(name.replaceAll("-", " "));

/**
 * @param {OpponentChoice["elo_range"] | undefined} range
 * @param {number} last
 */
function levelOptions(range, last) {
  const full = new Option("Full strength", "0");
  if (!range) return [full];
  /** @param {number} elo */
  const clamped = (elo) => Math.max(range.least, Math.min(elo, range.most));
  const chosen = last && clamped(last);
  const levels = [...new Set([...levelNames.keys(), last || range.most].map(clamped))].sort(
    (a, b) => a - b,
  );
  const options = levels.map(
    (elo) =>
      new Option(`${levelNames.get(elo) ?? "Level"} (${elo})`, String(elo), false, elo === chosen),
  );
  full.selected = chosen === 0;
  return [...options, full];
}

/** The choice of an opponent and its level, in the dialog for a new game. */
export class OpponentFields {
  #who = find("new-evaluator", HTMLSelectElement);
  #level = find("new-level", HTMLSelectElement);
  #all;
  #chosen;
  #elo;

  /**
   * @param {OpponentChoice[]} opponents
   * @param {GameSettings} last
   */
  constructor(opponents, { engine, evaluator, elo }) {
    this.#all = opponents;
    this.#chosen = opponents.find((one) => one.engine === engine && one.evaluator === evaluator);
    this.#elo = elo;
    this.#who.onchange = () => this.#choose();
    this.#level.onchange = () => (this.#elo = Number(this.#level.value));
  }

  /** @param {string} kind Offers the opponents that play this game, or all of them if it is empty. */
  offer(kind) {
    this.#who.replaceChildren(
      ...this.#all.flatMap((one, index) =>
        !kind || one.kinds.includes(kind)
          ? [new Option(titleOf(one.name), String(index), false, one === this.#chosen)]
          : [],
      ),
    );
    this.#choose();
  }

  /** The fields that a request for a new game needs. */
  get details() {
    if (!this.#chosen) return {};
    const { engine, evaluator, elo_range } = this.#chosen;
    return { opponent: engine, evaluator, ...(elo_range && { elo: Number(this.#level.value) }) };
  }

  #choose() {
    this.#chosen = this.#who.value ? this.#all[Number(this.#who.value)] : undefined;
    this.#level.replaceChildren(...levelOptions(this.#chosen?.elo_range, this.#elo));
    part("new-level-field").hidden = !this.#chosen?.elo_range;
    setText(part("new-about"), this.#chosen?.about ?? "No engine here plays this game.");
  }
}
