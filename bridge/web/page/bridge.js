// What all the pages share: the connection to the bridge, Stop, and downloads.

/** @import { Ask, Message } from "./types.js" */
import { Connection } from "./connection.js";
import { asSentence, html, part, setText } from "./dom.js";
import { refusalText } from "./notices.js";
import { toast } from "./overlays.js";
import { Stop } from "./stop.js";

/**
 * Connects to the bridge, and handles the Stop button and the banner for a lost connection.
 * Of the two ways to make a request, `ask` shows the reason for a refusal, and `send` does not.
 * @param {(message: Message) => void} onMessage
 */
export function connect(onMessage) {
  const stop = new Stop(() => connection.stop());
  /** @type {Connection} */
  const connection = new Connection(
    (message) => {
      if (message.arm) stop.show(message.arm);
      onMessage(message);
    },
    (fault) => {
      setText(part("offline"), fault);
      part("offline").hidden = !fault;
      if (!fault) stop.onReconnect();
    },
  );
  /** @type {Ask} */
  const send = (action, details, file) => connection.send({ do: action, ...details }, file);
  /** @type {Ask} */
  const ask = async (action, details, file) => {
    const reply = await send(action, details, file);
    if (reply.done) return reply;
    toast(
      refusalText(reply.refusal) ?? asSentence(file ? `Cannot load: ${reply.text}` : reply.text),
    );
    return reply;
  };
  return { ask, send, stop, now: () => connection.now() };
}

/**
 * Saves a game as a file, through the browser.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
