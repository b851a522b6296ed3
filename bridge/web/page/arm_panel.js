/** @import { Arm, Ask, Scene } from "./types.js" */
import { ArmView } from "./arm_view.js";
import { button, find, part, setText } from "./dom.js";
import { toast } from "./overlays.js";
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
function detailOf({ port, carrying, behind }) {
  if (port === "none") return "There is no arm at this table.";
  const left = behind > 1 ? ` Moves to make: ${behind}.` : "";
  if (!carrying)
    return (port === "sim" ? "It is simulated: nothing real moves." : `It is on ${port}.`) + left;
  const { piece, from, to } = carrying;
  return `The ${pieceName(piece)} goes from ${from} to ${to === "bin" ? "the bin" : to}.${left}`;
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
  #view = new ArmView();
  #byHand = find("by-hand", HTMLInputElement);
  #chimes = find("chime", HTMLInputElement);
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    button("stop").onclick = async () => {
      const { done } = await ask("stop");
      if (!done && this.arm?.port !== "none")
        toast("The arm has NOT been stopped. Use its own button, or its power switch.");
    };
    button("pause").onclick = () => ask("park");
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
    if (this.arm?.arm === "moving" && ["idle", "waiting"].includes(arm.arm) && this.#chimes.checked)
      chime();
    this.arm = arm;
    part("arm").dataset.state = arm.arm;
    setText(part("arm-state"), stateNames[arm.arm]);
    setText(part("arm-detail"), detailOf(arm));
    button("pause").disabled = arm.arm !== "moving";
    button("fix").disabled = arm.port === "none";
    this.#view.draw(arm, flipped);
    drawPrompts(arm, this.#ask);
  }

  /** @param {Scene} scene */
  showHands({ by_hand, owner }) {
    this.#byHand.checked = by_hand;
    this.#byHand.disabled = owner !== "people";
  }
}
