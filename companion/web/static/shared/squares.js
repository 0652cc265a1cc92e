// Squares and pieces by name. The page knows no rules: the server says which moves are legal.

export const FILES = "abcdefgh";

export const pieceName = (letter) => (letter < "a" ? "w" : "b") + letter.toLowerCase();

export const pieceImage = (name) => `/pieces/${name}.svg`;

export const ends = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];

// A FEN's pieces by square, as in e1 → "wk".
export function placement(fen) {
  const pieces = new Map();
  fen.split(" ")[0].split("/").forEach((rank, row) => {
    [...rank.replace(/\d/g, (count) => ".".repeat(count))].forEach((letter, file) => {
      if (letter !== ".") pieces.set(FILES[file] + (8 - row), pieceName(letter));
    });
  });
  return pieces;
}

// A square's column and row on the screen, with `side` at the bottom.
export function cell(square, side) {
  const [file, rank] = [FILES.indexOf(square[0]), square[1] - 1];
  return side === "white" ? [file, 7 - rank] : [7 - file, rank];
}

export function squareAt(column, row, side) {
  if (column < 0 || column > 7 || row < 0 || row > 7) return null;
  return side === "white" ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
}
