/** @import { Message, Reply } from "./types.js" */

const longestPause = 2000;
const timeToConnect = 5000;

/** One WebSocket, with requests and their replies. It reconnects whenever it is closed. */
export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (reply: Reply) => void>} */
  #awaited = new Map();
  #requests = 0;
  #failures = 0;
  #connecting = 0;
  #path;
  #onMessage;
  #onLost;

  /**
   * @param {string} path
   * @param {(message: Message) => void} onMessage
   * @param {(failures: number) => void} onLost
   */
  constructor(path, onMessage, onLost) {
    this.#path = path;
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    this.#connect();
  }

  get open() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * A request is never queued for a later connection: it could then move the arm when nobody
   * expects it.
   * @param {object} request
   * @param {number} timeout In milliseconds. With no reply by then, the socket is dropped.
   * @param {ArrayBuffer} [file]
   * @returns {Promise<Reply>}
   */
  send(request, timeout, file) {
    const id = ++this.#requests;
    if (!this.open)
      return Promise.resolve({ id, done: false, lost: true, text: "the bridge cannot be reached" });
    const json = JSON.stringify({ ...request, id });
    this.#socket?.send(file ? new Blob([json, "\0", file]) : json);
    setTimeout(() => this.#awaited.has(id) && this.drop(), timeout);
    return new Promise((resolve) => this.#awaited.set(id, resolve));
  }

  drop() {
    if (!this.#socket) return;
    clearTimeout(this.#connecting);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
    for (const [id, resolve] of this.#awaited)
      resolve({ id, done: false, lost: true, text: "the bridge did not answer" });
    this.#awaited.clear();
    this.#onLost(++this.#failures);
    setTimeout(() => this.#connect(), Math.min(200 * this.#failures, longestPause));
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}${this.#path}`);
    this.#socket.onopen = () => clearTimeout(this.#connecting);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.drop();
    this.#connecting = setTimeout(() => this.drop(), timeToConnect);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#failures = 0;
    if (message.reply) {
      this.#awaited.get(message.reply.id)?.(message.reply);
      this.#awaited.delete(message.reply.id);
    }
    this.#onMessage(message);
  }
}
