// What each page does with its connection.

/** @import { Ask, Message } from "./types.js" */
import { Connection } from "./connection.js";
import { capitalised, html, part, setText } from "./dom.js";
import { refusalText } from "./notices.js";
import { toast } from "./overlays.js";
import { Stop } from "./stop.js";

/** @param {string} text */
export const asSentence = (text) => capitalised(text).replace(/\.?$/, ".");

/**
 * Connects, and looks after Stop and the banner for a lost connection.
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
  const ask = async (action, details = {}, file = undefined) => {
    const reply = await connection.send({ do: action, ...details }, file);
    if (reply.done) return reply;
    toast(
      refusalText(reply.refusal) ?? asSentence(file ? `Cannot load: ${reply.text}` : reply.text),
    );
    return reply;
  };
  return { connection, stop, ask };
}

/**
 * Has the browser save a game.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
