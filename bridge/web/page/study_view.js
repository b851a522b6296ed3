/** @import { Evaluation, Kind, MoveDescription, Review, Study } from "./types.js" */
import { Board } from "./board.js";
import { actionButton, button, html, markCurrent, part, redraw, setText } from "./dom.js";
import { greyOut } from "./greying.js";
import { MoveList, signs } from "./move_list.js";
import { Mover } from "./mover.js";
import { bothSides } from "./pieces.js";
import { drawGraph, drawTally } from "./review_report.js";
import { menOf, readPlacement } from "./squares.js";
import { drawPlayers, resultText } from "./standing.js";

/** @param {Evaluation} evaluation */
function scoreText({ centipawns, mate }) {
  if (mate !== null) return mate === 0 ? "" : `#${mate}`;
  return (centipawns > 0 ? "+" : "") + (centipawns / 100).toFixed(1);
}

/** A game to step through. Once it is reviewed, it also shows better lines and offers retries. */
export class StudyView {
  /** @type {Review | undefined} */
  #review;
  #board = new Board(part("board"));
  #list = new MoveList(() => this.#leaveDetour());
  #mover = new Mover(
    this.#board,
    async (description) => this.#judge(description),
    () => this.#draw(),
  );
  /**
   * Set while the board shows `steps` moves of the better line, or a retry, in place of the move
   * that was played.
   * @type {{steps: number, trying: boolean, verdict: string} | undefined}
   */
  #detour;
  #flipped;
  #kind;

  /**
   * @param {Study} study
   * @param {Kind} kind
   */
  constructor(study, kind) {
    this.study = study;
    this.#kind = kind;
    this.#flipped = this.people === "black";
    button("flip").onclick = () => {
      this.#flipped = !this.#flipped;
      this.#draw();
    };
    button("try").onclick = () => this.#take(0, !this.#detour?.trying);
    button("next-mistake").onclick = () => this.#list.show(this.#nextMistake() + 1);
    setText(part("outcome"), study.view.result ? resultText(study.view) : "Unfinished");
    setText(part("opening"), study.view.opening || study.view.title);
    this.#list.set(study.view.entries, kind.first);
    this.#draw();
  }

  /** The sides that people played, if the game was played with Ajeeb. */
  get people() {
    const [white, black] = this.study.view.players.values.map((name) => name === "Person");
    if (white === black) return white ? "both" : "";
    return white ? "white" : "black";
  }

  /** Where “Play from here” would start: after how many moves, and with which side to move. */
  get place() {
    const { entries, to_move } = this.study.view;
    const moves = this.#list.shown - (this.#detour ? 1 : 0);
    return { moves, side: entries[moves]?.side ?? to_move, isEnd: moves === entries.length };
  }

  /** @param {Review} review */
  showReview(review) {
    this.#review = review;
    const marks = review.moves.map(({ mark }) => mark);
    const { shown } = this.#list;
    this.#list.set(this.study.view.entries, this.#kind.first, marks);
    drawTally(review, this.study.view.entries);
    this.#list.show(shown);
  }

  get #reviewed() {
    return this.#review?.moves[this.#list.shown - 1];
  }

  /** The index of the next marked move, wrapping round, or -1 if there is none. */
  #nextMistake() {
    const marked = this.#review?.moves.flatMap(({ mark }, index) => (mark ? [index] : [])) ?? [];
    return marked.find((index) => index >= this.#list.shown) ?? marked[0] ?? -1;
  }

  #leaveDetour() {
    this.#detour = undefined;
    this.#draw();
  }

  /**
   * @param {number} steps
   * @param {boolean} trying
   */
  #take(steps, trying, verdict = "") {
    this.#detour = { steps, trying, verdict };
    this.#draw();
  }

  /** @param {MoveDescription} tried */
  #judge({ move, written }) {
    const { good = [], better = [] } = this.#reviewed ?? {};
    if (move === better[0].description.move)
      return this.#take(1, false, `${written} is the best move.`);
    if (good.includes(move)) return this.#take(0, false, `${written} is a good move too.`);
    const played = this.study.view.entries[this.#list.shown - 1].description;
    const words = move === played.move ? "is what was played" : "is not among the best";
    this.#take(0, true, `${written} ${words}. Try another move.`);
  }

  #draw() {
    const { view, values } = this.study;
    const { moves, isEnd } = this.place;
    const better = this.#reviewed?.better ?? [];
    const last = better[(this.#detour?.steps ?? 0) - 1] ?? view.entries[moves - 1];
    const men = menOf(readPlacement(last?.board ?? view.start)).map((man) => ({
      ...man,
      label: values[moves]?.[man.square] ?? "",
    }));
    this.#mover.offer(this.#detour?.trying ? (this.#reviewed?.legal ?? []) : []);
    const marks = {
      [last?.failure ? "failed" : "last"]: last?.description.path ?? [],
      ...this.#mover.marks,
    };
    this.#board.draw(this.#mover.midway(men), this.#flipped, marks, view.square_names);
    const next = this.#detour && !this.#detour.trying && better[this.#detour.steps];
    this.#board.drawArrows(next ? [next.description.path] : []);
    drawPlayers(this.#flipped, (side) => [view.players.values[bothSides.indexOf(side)]]);
    setText(button("play-on"), isEnd && !view.result ? "Go on with it" : "Play from here");
    if (!this.#review) return;
    drawGraph(this.#review, this.#list.shown, (count) => this.#list.show(count));
    this.#drawComment();
  }

  #verdict() {
    const entry = this.study.view.entries[this.#list.shown - 1];
    if (!this.#reviewed) return "The start";
    if (this.#detour?.verdict) return this.#detour.verdict;
    if (this.#detour?.trying)
      return `Find a better move for ${entry.side} than ${entry.description.written}.`;
    const { mark, evaluation } = this.#reviewed;
    const score = scoreText(evaluation);
    const judged = mark && `${signs[mark]} is ${mark === "inaccuracy" ? "an" : "a"} ${mark}`;
    return entry.report + judged + (score && ` (${score})`);
  }

  #drawComment() {
    const { mark = "", better = [] } = this.#reviewed ?? {};
    const trying = this.#detour?.trying ?? false;
    const line = trying ? [] : better;
    part("comment").hidden = false;
    setText(part("verdict"), this.#verdict());
    part("verdict").className = trying || this.#detour?.verdict ? "" : mark;
    redraw(part("better"), line, () => [
      line.length > 0 ? html("span", { class: "quiet" }, "Better was ") : "",
      ...line.map((entry, index) =>
        actionButton(
          () => this.#take(index + 1, false),
          {},
          index === 0 || entry.side === this.#kind.first ? entry.report : entry.description.written,
        ),
      ),
    ]);
    markCurrent(part("better"), this.#detour?.steps ?? 0);
    setText(button("try"), trying ? "Show the answer" : "Try again");
    greyOut(button("try"), mark ? "" : "There was nothing wrong with this move.");
    greyOut(button("next-mistake"), this.#nextMistake() < 0 ? "This game has no mistakes." : "");
  }
}
