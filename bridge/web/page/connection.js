/** @import { Arm, Kind, Reply, Scene } from "./types.js" */

/**
 * @typedef {object} Message
 * @property {string} [release]
 * @property {Kind[]} [kinds]
 * @property {Scene} [scene]
 * @property {Arm} [arm]
 * @property {string} [notice]
 * @property {Reply} [reply]
 */

const patience = 5000;
const uploadPatience = 30_000;
const longestPause = 2000;

/** The way to the table. It connects again whenever it is cut. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (reply: Reply) => void>} */
  #awaited = new Map();
  #requests = 0;
  #failures = 0;
  #release = "";
  #onMessage;
  #onLost;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(cause: string) => void} onLost
   */
  constructor(onMessage, onLost) {
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    this.#connect();
  }

  /**
   * Nothing is kept for later: a request that is late could move the arm when nobody expects it.
   * @param {object} request
   * @param {ArrayBuffer} [file]
   * @returns {Promise<Reply>}
   */
  send(request, file) {
    const socket = this.#socket;
    const id = ++this.#requests;
    if (socket?.readyState !== WebSocket.OPEN)
      return Promise.resolve({ id, done: false, text: "the bridge cannot be reached" });
    const json = JSON.stringify({ ...request, id });
    socket.send(file ? new Blob([json, "\0", file]) : json);
    setTimeout(() => this.#awaited.has(id) && this.#drop(), file ? uploadPatience : patience);
    return new Promise((resolve) => this.#awaited.set(id, resolve));
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}/table`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#drop();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#failures = 0;
    if (message.release) {
      if (this.#release && this.#release !== message.release) location.reload();
      this.#release = message.release;
    }
    if (message.reply) {
      this.#awaited.get(message.reply.id)?.(message.reply);
      this.#awaited.delete(message.reply.id);
    }
    this.#onMessage(message);
  }

  async #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    for (const [id, resolve] of this.#awaited)
      resolve({ id, done: false, text: "the bridge did not answer" });
    this.#awaited.clear();
    this.#onLost(this.#failures > 0 ? await refusal() : "");
    setTimeout(() => this.#connect(), Math.min(200 * ++this.#failures, longestPause));
  }
}

/** A browser hides why a WebSocket was refused, but a plain request is told the same. */
async function refusal() {
  const upgradeRequired = 426;
  try {
    const response = await fetch("/table", { signal: AbortSignal.timeout(patience) });
    return response.status === upgradeRequired ? "" : await response.text();
  } catch {
    return "";
  }
}
