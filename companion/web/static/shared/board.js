// Draws a position: squares, pieces that glide, and marks.
import { arrow } from "./arrows.js";
import { element, shape } from "./dom.js";
import { cell, ends, pieceImage, placement, squareAt } from "./squares.js";
import { word } from "./words.js";

export class Board {
  side = null;
  squares = new Map(); // name → button
  pieces = new Map(); // square → image
  #grid = element("div", { class: "squares" });
  #layer = element("div", { class: "pieces" });
  #arrows = shape("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });

  constructor(root) {
    this.root = root;
    root.append(this.#grid, this.#layer, this.#arrows);
  }

  show({ fen, side, last, check, arrows = [], lit = [], wrong = [] }) {
    if (side !== this.side) this.#turnTo(side);
    this.root.dataset.fen = fen;
    this.#arrange(placement(fen));
    this.mark("last", last ? ends(last) : []);
    this.mark("check", [check]);
    this.mark("lit", lit);
    this.mark("wrong", wrong);
    this.#arrows.replaceChildren(...arrows.map((one) => arrow(one, side)));
  }

  mark(name, squares) {
    for (const [square, button] of this.squares) {
      button.classList.toggle(name, squares.includes(square));
      const piece = this.pieces.get(square)?.dataset.piece;
      const target = button.classList.contains("target") && word("can_move_here");
      button.setAttribute("aria-label", [square, word(`piece_${piece}`), target].filter(Boolean).join(", "));
      button.classList.toggle("occupied", Boolean(piece));
    }
  }

  // Put a piece's image at a column and row, which need not be whole.
  place(image, column, row) {
    image.style.translate = `${column * 100}% ${row * 100}%`;
  }

  #turnTo(side) {
    this.side = side;
    this.squares.clear();
    for (let index = 0; index < 64; index++) {
      const [column, row] = [index % 8, Math.floor(index / 8)];
      const square = squareAt(column, row, side);
      const button = element(
        "button",
        { class: (column + row) % 2 ? "square dark" : "square", "data-square": square, tabindex: index === 52 ? 0 : -1 },
        column === 0 && element("span", { class: "rank" }, square[1]),
        row === 7 && element("span", { class: "file" }, square[0]),
      );
      this.squares.set(square, button);
    }
    this.#grid.replaceChildren(...this.squares.values());
  }

  // A piece that leaves one square while its like appears on another keeps its image, and so glides.
  #arrange(wanted) {
    const lifted = [...this.pieces].filter(([square, image]) => wanted.get(square) !== image.dataset.piece);
    for (const [square] of lifted) this.pieces.delete(square);
    for (const [square, piece] of wanted) {
      if (!this.pieces.has(square)) {
        const index = lifted.findIndex(([, image]) => image.dataset.piece === piece);
        const fresh = () => element("img", { src: pieceImage(piece), alt: "", "data-piece": piece });
        this.pieces.set(square, index < 0 ? fresh() : lifted.splice(index, 1)[0][1]);
      }
      const image = this.pieces.get(square);
      if (!image.classList.contains("held")) this.place(image, ...cell(square, this.side));
      if (!image.isConnected) this.#layer.append(image);
    }
    for (const [, image] of lifted) image.remove();
  }
}
