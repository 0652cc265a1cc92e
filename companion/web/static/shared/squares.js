// Squares and pieces by name. The page knows no rules: the server says which moves are legal.
/** @import { Side } from "./protocol.d.ts" */

export const FILES = "abcdefgh";

/** @param {string} letter */
export const pieceName = (letter) => (letter < "a" ? "w" : "b") + letter.toLowerCase();

/** @param {string} name */
export const pieceImage = (name) => `/pieces/${name}.svg`;

/** @param {string} uci */
export const ends = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];

// A FEN's pieces by square, as in e1 → "wk".
/** @param {string} fen */
export function placement(fen) {
  /** @type {Map<string, string>} */
  const pieces = new Map();
  fen.split(" ")[0].split("/").forEach((rank, row) => {
    [...rank.replace(/\d/g, (count) => ".".repeat(Number(count)))].forEach((letter, file) => {
      if (letter !== ".") pieces.set(FILES[file] + (8 - row), pieceName(letter));
    });
  });
  return pieces;
}

// A square's column and row on the screen, with `side` at the bottom.
/** @param {string} square @param {Side} side @returns {[number, number]} */
export function cell(square, side) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return side === "white" ? [file, 7 - rank] : [7 - file, rank];
}

/** @param {number} column @param {number} row @param {Side} side */
export function squareAt(column, row, side) {
  if (column < 0 || column > 7 || row < 0 || row > 7) return null;
  return side === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
}
