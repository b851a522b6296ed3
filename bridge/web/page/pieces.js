/** @import { Man, Side } from "./types.js" */
import { html, svg } from "./dom.js";

export const bothSides = /** @type {const} */ (["white", "black"]);

/**
 * The end of the board at which a side's name and clock are shown.
 * @param {Side} side
 * @param {boolean} flipped
 */
export const endOf = (side, flipped) => (side === (flipped ? "black" : "white") ? "near" : "far");

/** @type {Record<string, string>} */
const names = {
  k: "king",
  q: "queen",
  r: "rook",
  b: "bishop",
  n: "knight",
  p: "pawn",
  m: "man",
  d: "king",
};

/** @param {string} letter */
export const colourOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @param {string} letter */
export const pieceName = (letter) => `${colourOf(letter)} ${names[letter.toLowerCase()]}`;

/**
 * The shapes are in the document itself, so a piece can be drawn with no connection.
 * @param {string} letter
 * @param {Record<string, number>} place
 */
export function figure(letter, place = {}) {
  return svg(
    "svg",
    { class: `piece ${colourOf(letter)}`, viewBox: "0 0 100 100", "aria-hidden": true, ...place },
    svg("use", { href: `#${letter.toLowerCase()}` }),
  );
}

/**
 * A piece with its badge.
 * @param {Pick<Man, "letter" | "label" | "guesses">} man
 */
export function drawMan({ letter, label, guesses }) {
  const values = guesses.map((guess) => guess.value);
  const guessed = values.length > 2 ? `${values[0]}–${values.at(-1)}` : values.join("|");
  const drawn = html("span", { class: "man" }, figure(letter));
  if (label || guessed)
    drawn.append(
      html("span", { class: label && label !== "?" ? "badge" : "badge guess" }, label || guessed),
    );
  return drawn;
}

/**
 * "5 (50%) or 7 (50%)"
 * @param {Man} man
 */
export const oddsOf = ({ guesses }) =>
  guesses
    .map(({ value, percent }) => (guesses.length > 1 ? `${value} (${percent}%)` : value))
    .join(" or ");

/** @param {Man} man */
export function describeMan(man) {
  const value = man.label || oddsOf(man);
  return value ? `${man.name}, value ${value}` : man.name;
}
