/** @import { GamePage } from "./game_page.js" */
/** @import { Message, MoveDescription, Scene } from "./types.js" */
import { Advice } from "./advice.js";
import { Board } from "./board.js";
import { ClockFaces } from "./clocks.js";
import { button, find, part, rememberSwitch, setText } from "./dom.js";
import { MoveList } from "./move_list.js";
import { Mover } from "./mover.js";
import { squaresIn } from "./notices.js";
import { drawQuestions } from "./questions.js";
import { menOf, readPlacement } from "./squares.js";
import { drawStanding, recentFailures } from "./standing.js";

/** The board, the list of moves, and everything else that depends on the position that is shown. */
export class GameView {
  /** @type {Scene | undefined} The scene before the latest message. */
  #previous;
  #board = new Board(part("board"));
  #list = new MoveList(() => this.#page.draw());
  #mover = new Mover(
    this.#board,
    (description, dragged) => this.#play(description, dragged),
    () => this.draw(),
  );
  /** @type {MoveDescription | undefined} A move that was dragged is not animated again. */
  #dragged;
  #advice;
  #clocks;
  #page;

  /** @param {GamePage} page */
  constructor(page) {
    this.#page = page;
    this.#clocks = new ClockFaces(page.bridge.now);
    this.#advice = new Advice(
      page.ask,
      (description) => this.#play(description, false),
      () => this.draw(),
    );
    button("flip").onclick = () => page.flip();
    rememberSwitch("numbers", (on) => part("board").classList.toggle("numbered", on));
    const typed = find("typed", HTMLInputElement);
    part("typing").onsubmit = async (event) => {
      event.preventDefault();
      const move = typed.value;
      if (!move.trim()) return;
      const { done } = await page.ask("play", { move, revision: page.scene?.revision });
      if (typed.value !== move) return;
      if (done) typed.value = "";
      else typed.select();
    };
  }

  /** @param {Message} message */
  onMessage({ kinds, scene }) {
    // The kinds are sent first after each reconnection.
    if (kinds) this.#advice.forget();
    if (!scene) return;
    const before = this.#previous;
    this.#previous = scene;
    const { entries } = scene.view;
    if (before?.revision !== scene.revision || before.view.fen !== scene.view.fen)
      this.#list.set(entries, this.#page.kind?.first ?? "white");
    this.draw(); // The pieces must be on their new squares before they can slide there.

    const played = before ? entries.slice(before.view.entries.length) : [];
    if (played.length === 0 || played.length > 2) return;
    for (const { description, failure } of played) {
      if (!failure && description.move !== this.#dragged?.move) this.#board.slide(description.path);
    }
    setText(
      part("spoken"),
      entries
        .slice(-2)
        .map(({ side, description }) => `${side} ${description.spoken}.`)
        .join(" "),
    );
  }

  /**
   * @param {MoveDescription} description
   * @param {boolean} dragged
   */
  async #play(description, dragged) {
    this.#dragged = dragged ? description : undefined;
    await this.#page.ask("play", { move: description.move, revision: this.#page.scene?.revision });
    this.#dragged = undefined;
  }

  draw() {
    const { scene, arm, kind, flipped, ask } = this.#page;
    if (!scene) return;
    const { view } = scene;
    const { live, shown } = this.#list;
    this.#page.live = live;
    const last = view.entries[shown - 1];
    this.#mover.offer(live ? scene.offered : []);
    const failures = live ? recentFailures(scene) : [last].filter((entry) => entry?.failure);
    const { marks } = this.#mover;
    const men = live
      ? this.#mover.midway(view.men)
      : menOf(readPlacement(last?.board ?? view.start));
    const guided = kind?.guided && marks.chosen.length === 0;
    this.#board.draw(
      men,
      flipped,
      {
        last: last?.description.path ?? [],
        failed: failures.flatMap(({ description }) => description.path),
        check: live ? [view.checked] : [],
        wanted: squaresIn(arm, "supply_pieces", "exchange_pawn", "make_move", "finish_move"),
        differs: squaresIn(arm, "board_differs", "illegal_move"),
        doubted: live ? (scene.warning?.description.path ?? []) : [],
        able: guided ? marks.movable : [],
        ...marks,
      },
      view.square_names,
    );
    part("numbering").hidden = Object.keys(view.square_names).length === 0;
    this.#board.drawArrows(this.#advice.draw(scene, flipped, live));
    document.body.classList.toggle("looking-back", !live);
    this.#clocks.show(scene, flipped);
    drawQuestions(scene, ask);
    drawStanding(scene, arm, flipped, live);
  }
}
