/** @import { Arm, Kind, Message, Scene } from "./types.js" */
import { connect } from "./bridge.js";
import { Orientation } from "./orientation.js";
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
  bridge = connect((message) => this.#receive(message));
  ask = this.bridge.ask;
  #orientation = new Orientation();
  #panels;

  /** @param {(new (page: GamePage) => Panel)[]} panels They are drawn in this order. */
  constructor(panels) {
    this.#panels = panels.map((Panel) => new Panel(this));
  }

  get kind() {
    return this.kinds.find(({ name }) => name === this.scene?.view.kind);
  }

  /** Whether Black is at the bottom. */
  get flipped() {
    return this.#orientation.flipped;
  }

  flip() {
    this.#orientation.flip();
    this.draw();
  }

  draw() {
    for (const panel of this.#panels) panel.draw?.();
  }

  /** @param {Message} message */
  #receive(message) {
    this.kinds = message.kinds ?? this.kinds;
    this.arm = message.arm ?? this.arm;
    this.scene = message.scene ?? this.scene;
    if (message.scene) this.#orientation.follow(message.scene);
    if (message.remark) toast(message.remark);
    for (const panel of this.#panels) panel.onMessage?.(message);
    if (message.arm || message.scene) this.draw();
  }
}
