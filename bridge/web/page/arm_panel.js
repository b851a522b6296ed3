/** @import { Arm, Ask, Reply, Scene } from "./types.js" */
import { ArmView } from "./arm_view.js";
import { button, find, part, setText } from "./dom.js";
import { greyOut } from "./greying.js";
import { findNotice, mayBeMoving } from "./notices.js";
import { pieceName } from "./pieces.js";
import { drawPrompts } from "./prompts.js";

const stateNames = {
  idle: "Finished",
  moving: "Moving",
  waiting: "Waiting for you",
  halted: "Stopped",
  offline: "Offline",
};

/** @param {Arm} arm */
function detailOf({ port, carrying, behind, teaching }) {
  if (teaching) return "It is being taught, and makes no moves meanwhile.";
  if (port === "none") return "There is no arm at this table.";
  const left = behind > 1 ? ` Moves to make: ${behind}.` : "";
  if (!carrying)
    return (port === "sim" ? "It is simulated: nothing real moves." : `It is on ${port}.`) + left;
  const { piece, from, to } = carrying;
  return `The ${pieceName(piece)} goes from ${from} to ${to === "bin" ? "the bin" : to}.${left}`;
}

/** @param {Arm} arm */
function whyNoPause(arm) {
  if (arm.arm === "halted") return "The arm makes no move until it is resumed.";
  return findNotice(arm, "paused") ? "The arm is paused already." : "";
}

/** @type {AudioContext | undefined} */
let audio;

function chime() {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [delay, frequency] of [
    [0, 660],
    [0.12, 880],
  ]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

/** The arm's state, and its controls. */
export class ArmPanel {
  /** @type {Arm | undefined} */
  arm;
  #view;
  #byHand = find("by-hand", HTMLInputElement);
  #chimes = find("chime", HTMLInputElement);
  #ask;

  /**
   * @param {Ask} ask
   * @param {() => Promise<Reply>} fetchSketch
   */
  constructor(ask, fetchSketch) {
    this.#view = new ArmView(fetchSketch);
    this.#ask = ask;
    button("pause").onclick = () => ask("pause");
    button("slots-emptied").onclick = () => ask("sync", { board: "slots" });
    this.#byHand.onchange = async () => {
      const wanted = this.#byHand.checked;
      if (!(await ask("hands", { by_hand: wanted })).done) this.#byHand.checked = !wanted;
    };
    this.#chimes.checked = localStorage.getItem("chime") !== "off";
    this.#chimes.onchange = () =>
      localStorage.setItem("chime", this.#chimes.checked ? "on" : "off");
  }

  /**
   * @param {Arm} arm
   * @param {boolean} flipped
   */
  show(arm, flipped) {
    this.arm = arm;
    part("arm").dataset.state = arm.arm;
    setText(part("arm-state"), mayBeMoving(arm) ? "May be moving" : stateNames[arm.arm]);
    setText(part("arm-detail"), detailOf(arm));
    const absent = arm.port === "none" ? "There is no arm at this table." : "";
    greyOut(button("pause"), absent || whyNoPause(arm));
    greyOut(button("fix"), absent);
    // The other prompts say what to do with the slots themselves.
    const busy =
      arm.carrying !== null || !!findNotice(arm, "set_up_board", "supply_pieces", "exchange_pawn");
    part("slot-doubt").hidden = busy || !arm.slots.includes("?");
    this.#view.show(arm, flipped);
    drawPrompts(arm, flipped, this.#ask);
  }

  onFinished() {
    if (this.#chimes.checked) chime();
  }

  /** @param {Scene} scene */
  showHands({ by_hand, owner }) {
    this.#byHand.checked = by_hand;
    greyOut(this.#byHand, owner === "people" ? "" : "This is only for a game that is played here.");
  }
}
