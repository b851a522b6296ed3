/** @import { Ask, MoveDescription, Scene, Suggestion } from "./types.js" */
import { actionButton, button, html, part, redraw } from "./dom.js";
import { isPlayingOnline } from "./online.js";

/**
 * The score as text, and White's share of the evaluation bar.
 * @param {Suggestion} suggestion
 * @param {number} sign 1 if White is to move, and otherwise -1.
 */
function worthOf({ centipawns, mate }, sign) {
  if (mate !== null) return { text: `#${sign * mate}`, share: sign * mate > 0 ? 1 : 0 };
  if (centipawns === null) return { text: "", share: 0.5 };
  const pawns = (sign * centipawns) / 100;
  return {
    text: (pawns > 0 ? "+" : "") + pawns.toFixed(2),
    share: 0.5 + pawns / (2 * Math.abs(pawns) + 6),
  };
}

/** The five best moves and the evaluation bar, for as long as they are wanted. */
export class Advice {
  #wanted = false;
  #askedAt = 0;
  #ask;
  #play;
  #onChange;

  /**
   * @param {Ask} ask
   * @param {(description: MoveDescription) => unknown} play
   * @param {() => void} onChange
   */
  constructor(ask, play, onChange) {
    this.#ask = ask;
    this.#play = play;
    this.#onChange = onChange;
    button("hints").onclick = () => this.#toggle();
  }

  /** Makes the next `draw` request the advice again. */
  forget() {
    this.#askedAt = 0;
  }

  /**
   * Returns the moves to draw as arrows.
   * @param {Scene} scene
   * @param {boolean} flipped
   * @param {boolean} live Whether the board shows the present position, which the advice is for.
   */
  draw(scene, flipped, live) {
    if (isPlayingOnline(scene.online)) this.#wanted = false;
    if (this.#wanted && scene.turn === "person" && this.#askedAt !== scene.revision)
      this.#request(scene.revision);
    const shown = scene.turn === "choice" || (this.#wanted && scene.turn !== "nobody");
    const advice = shown && live ? scene.advice : [];
    const sign = scene.view.to_move === "white" ? 1 : -1;

    button("hints").setAttribute("aria-pressed", String(this.#wanted));
    // The list stays visible while it is empty, so that the buttons below it do not move.
    part("advice").hidden = !shown;
    part("bar").hidden = !shown || !live;
    const note = live ? "Thinking…" : "Best moves are shown for the present position only.";
    redraw(part("advice"), [advice, note], () =>
      advice.length > 0
        ? advice.map((suggestion, index) => this.#row(suggestion, index + 1, sign))
        : [html("li", { class: "quiet" }, note)],
    );
    part("bar").classList.toggle("flipped", flipped);
    if (advice.length > 0) {
      const { text, share } = worthOf(advice[0], sign);
      part("bar").setAttribute("aria-label", `Evaluation ${text}`);
      /** @type {HTMLElement} */ (part("bar").firstElementChild).style.flexBasis =
        `${100 * share}%`;
    }
    return advice.map(({ description }) => description.path);
  }

  /** @param {number} revision */
  async #request(revision) {
    this.#askedAt = revision;
    const { done } = await this.#ask("advise");
    if (!done && this.#wanted && this.#askedAt === revision) this.#toggle();
  }

  #toggle() {
    this.#wanted = !this.#wanted;
    this.forget();
    this.#onChange();
  }

  /**
   * @param {Suggestion} suggestion
   * @param {number} rank
   * @param {number} sign
   */
  #row(suggestion, rank, sign) {
    const { description } = suggestion;
    const { text } = worthOf(suggestion, sign);
    return html(
      "li",
      {},
      actionButton(
        () => this.#play(description),
        { "aria-label": `Play ${description.spoken}, ${text}` },
        html("span", { class: "quiet" }, String(rank)),
        html("b", {}, description.written),
        html(
          "span",
          { class: "quiet" },
          description.plain === description.written ? "" : description.plain,
        ),
        html("b", {}, text),
      ),
    );
  }
}
