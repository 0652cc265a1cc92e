// Draws a position: squares, animated pieces, highlights and arrows.
import { arrow } from "./arrows.js";
import { element, shape } from "./dom.js";
import { cell, ends, pieceImage, placement, squareAt } from "./squares.js";
import { word } from "./words.js";
/** @import { Arrow } from "./arrows.js" */
/** @import { Side } from "./protocol.d.ts" */

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {Side} side The one at the bottom.
 * @property {string} [last] The last move.
 * @property {string | null} [check]
 * @property {Arrow[]} [arrows]
 * @property {string[]} [lit] The squares that the buddy points at.
 * @property {string[]} [wrong] The squares that are wrong on a physical board.
 */

export class Board {
  /** @type {Side} */
  side = "white";
  /** @type {Map<string, HTMLButtonElement>} */
  squares = new Map();
  /** @type {Map<string, HTMLImageElement>} */
  pieces = new Map(); // by square
  #grid = element("div", { class: "squares" });
  #layer = element("div", { class: "pieces" });
  #arrows = shape("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.append(this.#grid, this.#layer, this.#arrows);
  }

  /** @param {Scene} scene */
  show({ fen, side, last, check, arrows = [], lit = [], wrong = [] }) {
    if (side !== this.side || !this.squares.size) this.#turnTo(side);
    this.root.dataset.fen = fen;
    this.#arrange(placement(fen));
    this.mark("last", last ? ends(last) : []);
    this.mark("check", check ? [check] : []);
    this.mark("lit", lit);
    this.mark("wrong", wrong);
    this.#arrows.replaceChildren(...arrows.map((one) => arrow(one, side)));
  }

  /** @param {string} name @param {string[]} squares */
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
  /** @param {HTMLElement} image @param {number} column @param {number} row */
  place(image, column, row) {
    image.style.translate = `${column * 100}% ${row * 100}%`;
  }

  /** @param {Side} side */
  #turnTo(side) {
    this.side = side;
    this.squares.clear();
    for (let index = 0; index < 64; index++) {
      const [column, row] = [index % 8, Math.floor(index / 8)];
      const square = /** @type {string} */ (squareAt(column, row, side));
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

  // A piece that has moved keeps its image element, so that CSS animates the move.
  /** @param {Map<string, string>} wanted */
  #arrange(wanted) {
    const lifted = [...this.pieces].filter(([square, image]) => wanted.get(square) !== image.dataset.piece);
    for (const [square] of lifted) this.pieces.delete(square);
    for (const [square, piece] of wanted) {
      let image = this.pieces.get(square);
      if (!image) {
        const index = lifted.findIndex(([, other]) => other.dataset.piece === piece);
        const fresh = () => element("img", { src: pieceImage(piece), alt: "", "data-piece": piece });
        image = index < 0 ? fresh() : lifted.splice(index, 1)[0][1];
        this.pieces.set(square, image);
      }
      if (!image.classList.contains("held")) this.place(image, ...cell(square, this.side));
      if (!image.isConnected) this.#layer.append(image);
    }
    for (const [, image] of lifted) image.remove();
  }
}
