/** @import { Entry, Message } from "./types.js" */
import { Socket } from "./socket.js";

// In milliseconds. The reply to an arm command waits until the state is saved, which may be slow.
const replyTimeout = 30_000;
const stopTimeout = 1500;
const longestSilence = 2000;

const lostText =
  "The bridge cannot be reached, so Stop does not work here. To stop the arm, cut the power. Trying again…";

/**
 * The connection to the bridge. The stop and the heartbeat have a socket of their own, so that
 * they never queue behind an upload or a long game.
 */
export class Connection {
  #game = new Socket(
    "/table",
    (message) => this.#fromGame(message),
    (failures) => this.#onLost("game", failures),
  );
  #stop = new Socket(
    "/stop",
    (message) => this.#fromStop(message),
    (failures) => this.#onLost("stop", failures),
  );
  /** @type {Set<"game" | "stop">} */
  #lost = new Set();
  #silence = 0;
  /** @type {number | undefined} The bridge's clock, by the latest heartbeat. */
  #time;
  /** When that heartbeat came, by this page's clock. */
  #heardAt = 0;
  #release = "";
  /** @type {Entry[]} Those of the latest scene. A message leaves out the ones that are known. */
  #entries = [];
  #onMessage;
  #onState;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(fault: string) => void} onState The fault is empty once all is well again.
   */
  constructor(onMessage, onState) {
    this.#onMessage = onMessage;
    this.#onState = onState;
  }

  /**
   * Adds the time of the latest heartbeat, so that the bridge can refuse an arm command that was
   * given before a stop.
   * @param {object} request
   * @param {ArrayBuffer} [file]
   */
  send(request, file) {
    return this.#game.send({ ...request, time: this.#time }, replyTimeout, file);
  }

  /** The bridge's clock, in microseconds. */
  now() {
    return this.#time && this.#time + 1000 * (performance.now() - this.#heardAt);
  }

  stop() {
    return (this.#stop.open ? this.#stop : this.#game).send({ do: "stop" }, stopTimeout);
  }

  /** @param {Message} message */
  #fromGame(message) {
    if (message.release) {
      if (this.#release && this.#release !== message.release) location.reload();
      this.#release = message.release;
    }
    if (message.scene) {
      const { view, entries_left_out } = message.scene;
      // A scene for the other pages may reach a new one before its first whole scene does.
      if (entries_left_out > this.#entries.length) return;
      view.entries = this.#entries = this.#entries.slice(0, entries_left_out).concat(view.entries);
    }
    this.#onMessage(message);
    if (message.scene) this.#onRestored("game");
  }

  /** @param {Message} message */
  #fromStop({ beat }) {
    this.#time = beat ?? this.#time;
    if (beat) this.#heardAt = performance.now();
    this.#onRestored("stop");
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => {
      this.#stop.drop();
      this.#game.drop();
    }, longestSilence);
  }

  /** @param {"game" | "stop"} socket */
  #onRestored(socket) {
    if (this.#lost.delete(socket) && this.#lost.size === 0) this.#onState("");
  }

  /**
   * @param {"game" | "stop"} socket
   * @param {number} failures
   */
  async #onLost(socket, failures) {
    if (socket === "game") this.#entries = [];
    if (socket === "stop") {
      clearTimeout(this.#silence);
      this.#time = undefined;
    }
    if (this.#lost.size === 0) this.#onState(lostText);
    this.#lost.add(socket);
    if (socket === "stop" || failures < 2) return;
    const cause = await refusal();
    if (this.#lost.has(socket)) this.#onState(cause || lostText);
  }
}

/** A browser hides why a WebSocket was refused, but a plain request gets the same reason. */
async function refusal() {
  const upgradeRequired = 426;
  try {
    const response = await fetch("/table", { signal: AbortSignal.timeout(longestSilence) });
    return response.status === upgradeRequired ? "" : await response.text();
  } catch {
    return "";
  }
}
