/** @import { Message } from "./types.js" */
import { Socket } from "./socket.js";

// In milliseconds. A word to the arm is answered once it is on the disk, which may be slow.
const patience = 30_000;
const stopPatience = 1500;
const longestSilence = 2000;

const lostText =
  "The bridge cannot be reached, so Stop does not work here. To stop the arm, cut the power. Trying again…";

/**
 * The way to the table. The stop and the heartbeat have a socket of their own, so that they never
 * queue behind an upload or a long game.
 */
export class Connection {
  #table = new Socket(
    "/table",
    (message) => this.#fromTable(message),
    (failures) => this.#lose("table", failures),
  );
  #stop = new Socket(
    "/stop",
    (message) => this.#fromStop(message),
    (failures) => this.#lose("stop", failures),
  );
  /** @type {Set<"table" | "stop">} */
  #lost = new Set();
  #silence = 0;
  /** @type {number | undefined} The bridge's clock, by the latest heartbeat. */
  #time;
  /** When that came, by this page's clock. */
  #heardAt = 0;
  #release = "";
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
   * The time lets the bridge refuse a request that a stop has overtaken.
   * @param {object} request
   * @param {ArrayBuffer} [file]
   */
  send(request, file) {
    return this.#table.send({ ...request, time: this.#time }, patience, file);
  }

  /** The bridge's clock, in microseconds. */
  now() {
    return this.#time && this.#time + 1000 * (performance.now() - this.#heardAt);
  }

  stop() {
    return (this.#stop.open ? this.#stop : this.#table).send({ do: "stop" }, stopPatience);
  }

  /** @param {Message} message */
  #fromTable(message) {
    if (message.release) {
      if (this.#release && this.#release !== message.release) location.reload();
      this.#release = message.release;
    }
    this.#onMessage(message);
    if (message.scene) this.#find("table");
  }

  /** @param {Message} message */
  #fromStop({ beat }) {
    this.#time = beat ?? this.#time;
    if (beat) this.#heardAt = performance.now();
    this.#find("stop");
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => {
      this.#stop.drop();
      this.#table.drop();
    }, longestSilence);
  }

  /** @param {"table" | "stop"} socket */
  #find(socket) {
    if (this.#lost.delete(socket) && this.#lost.size === 0) this.#onState("");
  }

  /**
   * @param {"table" | "stop"} socket
   * @param {number} failures
   */
  async #lose(socket, failures) {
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

/** A browser hides why a WebSocket was refused, but a plain request is told the same. */
async function refusal() {
  const upgradeRequired = 426;
  try {
    const response = await fetch("/table", { signal: AbortSignal.timeout(longestSilence) });
    return response.status === upgradeRequired ? "" : await response.text();
  } catch {
    return "";
  }
}
