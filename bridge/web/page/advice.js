/** @import { GamePage } from "./game_page.js" */
/** @import { Message, Suggestion } from "./types.js" */
import { actionButton, button, html, part, redraw } from "./dom.js";
import { isPlayingOnline } from "./standing.js";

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
  #page;

  /** @param {GamePage} page */
  constructor(page) {
    this.#page = page;
    button("hints").onclick = () => this.#toggle();
  }

  /** @param {Message} message */
  onMessage({ kinds }) {
    // The kinds are sent first after each reconnection, when the advice must be requested again.
    if (kinds) this.#askedAt = 0;
  }

  draw() {
    const { scene, flipped, live } = this.#page;
    if (!scene) return;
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
      part("white-share").style.flexBasis = `${100 * share}%`;
    }
    this.#page.board.drawArrows(advice.map(({ description }) => description.path));
  }

  /** @param {number} revision */
  async #request(revision) {
    this.#askedAt = revision;
    const { done } = await this.#page.ask("advise");
    if (!done && this.#wanted && this.#askedAt === revision) this.#toggle();
  }

  #toggle() {
    this.#wanted = !this.#wanted;
    this.#askedAt = 0;
    this.#page.draw();
  }

  /**
   * @param {Suggestion} suggestion
   * @param {number} rank
   * @param {number} sign
   */
  #row(suggestion, rank, sign) {
    const { move, written, plain, spoken } = suggestion.description;
    const { text } = worthOf(suggestion, sign);
    const choice = actionButton(
      () => this.#page.play(move),
      { "aria-label": `Play ${spoken}, ${text}` },
      html("span", { class: "quiet" }, String(rank)),
      html("b", {}, written),
      html("span", { class: "quiet" }, plain === written ? "" : plain),
      html("b", {}, text),
    );
    return html("li", {}, choice);
  }
}
