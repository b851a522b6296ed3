/** @import { Arm, Ask, MoveDescription, Kind, Scene } from "./types.js" */
import { Advice } from "./advice.js";
import { Board } from "./board.js";
import { ClockFaces } from "./clocks.js";
import { button, find, part, setText } from "./dom.js";
import { drawControls } from "./game_controls.js";
import { MoveList } from "./move_list.js";
import { Mover } from "./mover.js";
import { squaresIn } from "./notices.js";
import { Orientation } from "./orientation.js";
import { drawQuestions } from "./questions.js";
import { menOf, readPlacement } from "./squares.js";
import { drawStanding, recentFailures } from "./standing.js";

/** The board of the game, with all that follows its position. */
export class GameView {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Kind[]} */
  kinds = [];
  /** @type {Arm | undefined} */
  #arm;
  #orientation = new Orientation();
  #board = new Board(part("board"));
  #list = new MoveList(() => this.#draw());
  #mover = new Mover(
    this.#board,
    (description, dragged) => this.#play(description, dragged),
    () => this.#draw(),
  );
  /** @type {MoveDescription | undefined} A move that has been dragged needs no sliding. */
  #dragged;
  #advice;
  #clocks;
  #ask;

  /**
   * @param {Ask} ask
   * @param {() => void} onFlip
   * @param {() => number | undefined} now The bridge's time.
   */
  constructor(ask, onFlip, now) {
    this.#clocks = new ClockFaces(now);
    this.#ask = ask;
    this.#advice = new Advice(
      ask,
      (description) => this.#play(description, false),
      () => this.#draw(),
    );
    button("flip").onclick = () => {
      this.#orientation.flip();
      this.#draw();
      onFlip();
    };
    const numbers = find("numbers", HTMLInputElement);
    numbers.checked = localStorage.getItem("numbers") !== "off";
    numbers.onchange = () => {
      part("board").classList.toggle("numbered", numbers.checked);
      localStorage.setItem("numbers", numbers.checked ? "on" : "off");
    };
    part("board").classList.toggle("numbered", numbers.checked);
    const typed = find("typed", HTMLInputElement);
    part("typing").onsubmit = async (event) => {
      event.preventDefault();
      const move = typed.value;
      if (!move.trim()) return;
      const { done } = await ask("play", { move, revision: this.scene?.revision });
      if (typed.value !== move) return;
      if (done) typed.value = "";
      else typed.select();
    };
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
    this.scene = scene;
    this.#orientation.follow(scene);
    const { entries } = scene.view;
    if (before?.revision !== scene.revision || before.view.fen !== scene.view.fen)
      this.#list.set(entries, this.kind?.first ?? "white");
    this.#draw();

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

  /** @param {Arm} arm */
  showArm(arm) {
    this.#arm = arm;
    this.#draw();
  }

  get flipped() {
    return this.#orientation.flipped;
  }

  get kind() {
    return this.kinds.find(({ name }) => name === this.scene?.view.kind);
  }

  onReconnect() {
    this.#advice.forget();
  }

  /**
   * @param {MoveDescription} description
   * @param {boolean} dragged
   */
  async #play(description, dragged) {
    this.#dragged = dragged ? description : undefined;
    await this.#ask("play", { move: description.move, revision: this.scene?.revision });
    this.#dragged = undefined;
  }

  #draw() {
    const { scene, flipped } = this;
    if (!scene) return;
    const { view } = scene;
    const { live, shown } = this.#list;
    const last = view.entries[shown - 1];
    this.#mover.offer(live ? scene.offered : []);
    const failures = live ? recentFailures(scene) : [last].filter((entry) => entry?.failure);
    const { marks } = this.#mover;
    const men = live
      ? this.#mover.midway(view.men)
      : menOf(readPlacement(last?.board ?? view.start));
    const guided = this.kind?.guided && marks.chosen.length === 0;
    this.#board.draw(
      men,
      flipped,
      {
        last: last?.description.path ?? [],
        failed: failures.flatMap(({ description }) => description.path),
        check: live ? [view.checked] : [],
        wanted: squaresIn(this.#arm, "supply_pieces", "exchange_pawn", "make_move", "finish_move"),
        differs: squaresIn(this.#arm, "board_differs", "illegal_move"),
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
    drawQuestions(scene, this.#ask);
    drawControls(scene, live);
    drawStanding(scene, this.#arm, flipped, live);
  }
}
