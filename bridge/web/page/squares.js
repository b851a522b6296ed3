/** @import { Man } from "./types.js" */
import { pieceName } from "./pieces.js";

/** From a8 to h1, as White sees them. */
export const squares = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => file + rank),
);

/**
 * Counted from the top left.
 * @param {string} square
 * @param {boolean} flipped
 */
export function placeOf(square, flipped) {
  const index = flipped ? 63 - squares.indexOf(square) : squares.indexOf(square);
  return { x: index % 8, y: Math.floor(index / 8) };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {boolean} flipped
 */
export function squareAt(x, y, flipped) {
  if (x < 0 || x > 7 || y < 0 || y > 7) return undefined;
  return squares[flipped ? 63 - (8 * y + x) : 8 * y + x];
}

/** @param {string} square */
export function isDark(square) {
  const { x, y } = placeOf(square, false);
  return (x + y) % 2 === 1;
}

/**
 * The letter on each square that has one.
 * @param {string} fen
 * @returns {Map<string, string>}
 */
export function readPlacement(fen) {
  const cells = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (count) => ".".repeat(Number(count)));
  return new Map(
    squares.flatMap((square, index) => (cells[index] === "." ? [] : [[square, cells[index]]])),
  );
}

/** @param {Map<string, string>} letters */
export function writePlacement(letters) {
  const cells = squares.map((square) => letters.get(square) ?? ".").join("");
  return cells.replace(/.{8}(?!$)/g, "$&/").replace(/\.+/g, (run) => String(run.length));
}

/**
 * @param {Map<string, string>} letters
 * @returns {Man[]}
 */
export const menOf = (letters) =>
  [...letters].map(([square, letter]) => ({
    square,
    letter,
    name: pieceName(letter),
    label: "",
    guesses: [],
  }));

/** @param {Man[]} men */
export const lettersOf = (men) => new Map(men.map(({ square, letter }) => [square, letter]));
