/** @import { Arm, Kind, Message, Scene } from "./types.js" */
import { Board } from "./board.js";
import { connect } from "./bridge.js";
import { part } from "./dom.js";
import { toast } from "./overlays.js";

/**
 * A part of the game page. Its constructor is given the GamePage, and attaches its event handlers.
 * @typedef {object} Panel
 * @property {() => void} [draw] Called whenever the page's state has changed.
 * @property {(message: Message) => void} [onMessage] Called before `draw`, for a panel that reacts
 *   to an event and not only to the state.
 */

/** The state that all panels share, and their connection to the bridge. */
export class GamePage {
  /** @type {Scene | undefined} The game. Undefined until the bridge has sent it. */
  scene;
  /** @type {Arm | undefined} The state of the arm and the sensor. */
  arm;
  /** @type {Kind[]} The games that can be played. */
  kinds = [];
  /** Whether the board shows the present position, and not an earlier one. */
  live = true;
  /** Whether Black is at the bottom. The browser remembers that for each side that is played. */
  flipped = false;
  board = new Board(part("board"));
  bridge = connect((message) => this.#receive(message));
  ask = this.bridge.ask;
  #panels;

  /** @param {(new (page: GamePage) => Panel)[]} panels They are drawn in this order. */
  constructor(panels) {
    this.#panels = panels.map((Panel) => new Panel(this));
  }

  get kind() {
    return this.kinds.find(({ name }) => name === this.scene?.view.kind);
  }

  /** @param {string} move The bridge refuses it if the game has changed meanwhile. */
  play(move) {
    return this.ask("play", { move, revision: this.scene?.revision });
  }

  flip() {
    this.flipped = !this.flipped;
    if (this.#side) localStorage.setItem(`flipped-${this.#side}`, this.flipped ? "on" : "off");
    this.draw();
  }

  /** The side or sides that are played from this page. */
  get #side() {
    return this.scene && (this.scene.owner === "people" ? this.scene.settings.people : "onlooker");
  }

  draw() {
    for (const panel of this.#panels) panel.draw?.();
  }

  /** @param {Message} message */
  #receive(message) {
    const sideBefore = this.#side;
    this.kinds = message.kinds ?? this.kinds;
    this.arm = message.arm ?? this.arm;
    this.scene = message.scene ?? this.scene;
    if (this.#side !== sideBefore) {
      const kept = localStorage.getItem(`flipped-${this.#side}`);
      this.flipped = kept ? kept === "on" : this.#side === "black";
    }
    if (message.remark) toast(message.remark);
    for (const panel of this.#panels) panel.onMessage?.(message);
    if (message.arm || message.scene) this.draw();
  }
}
