// Move input: by dragging a piece, by two taps, or with the keyboard.
import { cell, ends, squareAt } from "../shared/squares.js";
import { cover, DOUBLE_TAP_MS } from "./taps.js";
/** @import { Board } from "../shared/board.js" */

/** @type {Record<string, [number, number] | undefined>} */
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_SQUARES = 0.2; // a finger that wanders less than this is tapping

/** @param {Event} event */
const targetSquare = ({ target }) => (target instanceof HTMLElement && target.dataset.square) || null;

export class Hand {
  #board;
  #play;
  #slip;
  /** @type {string[]} */
  #legal = [];
  /** @type {string | null} */
  #selected = null;
  /** @type {{ x: number, y: number, square: string, again: boolean, image: HTMLElement } | null} */
  #grip = null;
  #selectedAt = 0;

  /**
   * @param {Board} board
   * @param {(moves: string[]) => void} play Gets the legal moves between the two chosen squares: four for a promotion.
   * @param {() => void} slip Is called when there is none.
   */
  constructor(board, play, slip) {
    this.#board = board;
    this.#play = play;
    this.#slip = slip;
    const on = board.root.addEventListener.bind(board.root);
    on("pointerdown", (event) => this.#press(event));
    on("pointermove", (event) => this.#drag(event));
    on("pointerup", (event) => this.#release(event));
    on("pointercancel", () => this.#letGo());
    on("keydown", (event) => this.#key(event));
    // Enter, Space and screen readers click with no pointer.
    on("click", (event) => event.detail === 0 && !event.pointerType && this.#choose(targetSquare(event)));
  }

  /** @param {string[]} legal */
  allow(legal) {
    if (legal.join() !== this.#legal.join()) {
      this.#letGo();
      this.#selected = null;
    }
    this.#legal = legal;
    this.#board.mark("movable", legal.map((uci) => ends(uci)[0]));
    this.#select(this.#selected);
  }

  /** @param {string | null} square */
  #select(square) {
    if (square !== this.#selected) this.#selectedAt = performance.now();
    this.#selected = square;
    this.#board.mark("selected", square ? [square] : []);
    this.#board.mark("target", this.#from(square).map((uci) => ends(uci)[1]));
  }

  /** @param {string | null} square */
  #from(square) {
    return this.#legal.filter((uci) => ends(uci)[0] === square);
  }

  /** @param {string | null} square */
  #isMine(square) {
    if (!square || !this.#legal.length) return false;
    return this.#board.pieces.get(square)?.dataset.piece?.[0] === this.#board.side[0];
  }

  /** @param {string | null} square */
  #choose(square) {
    const [from, moves] = [this.#selected, this.#from(this.#selected).filter((uci) => ends(uci)[1] === square)];
    this.#select(square !== from && this.#isMine(square) ? square : null);
    const tapped = square && this.#board.squares.get(square);
    if (moves.length && tapped) cover(tapped); // a dialog or a result may be about to open there
    if (moves.length) this.#play(moves);
    else if (from && square && !this.#isMine(square)) this.#slip();
  }

  // Where a dragged piece is meant to go. A king that is dropped on its own rook castles.
  /** @param {string} from @param {string | null} square */
  #aim(from, square) {
    if (!square || !this.#isMine(square)) return square;
    const pieces = [from, square].map((one) => this.#board.pieces.get(one)?.dataset.piece?.[1]).join("");
    const to = { a: "c", h: "g" }[square[0]];
    if (pieces !== "kr" || from[0] !== "e" || from[1] !== square[1] || !to) return null;
    if (this.#legal.includes(from + to + from[1])) return to + from[1];
    this.#slip();
    return null;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const box = this.#board.root.getBoundingClientRect();
    const [x, y] = [(8 * (event.clientX - box.left)) / box.width, (8 * (event.clientY - box.top)) / box.height];
    return { x, y, square: squareAt(Math.floor(x), Math.floor(y), this.#board.side) };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary || event.button !== 0) return;
    const { x, y, square } = this.#point(event);
    const held = square === this.#selected;
    const again = held && performance.now() - this.#selectedAt > DOUBLE_TAP_MS; // a double tap only picks it up
    if (!held) this.#choose(square);
    const image = square && this.#board.pieces.get(square);
    if (image && square === this.#selected) {
      this.#grip = { x, y, square, again, image };
      this.#board.root.setPointerCapture(event.pointerId);
    }
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#grip || !event.isPrimary) return;
    const { x, y } = this.#point(event);
    const { image } = this.#grip;
    if (Math.hypot(x - this.#grip.x, y - this.#grip.y) > DRAG_SQUARES) image.classList.add("held");
    /** @param {number} n */
    const within = (n) => Math.min(7.3, Math.max(-0.3, n - 0.5));
    if (image.classList.contains("held")) this.#board.place(image, within(x), within(y));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#grip || !event.isPrimary) return;
    const { square: from, again, image } = this.#grip;
    const { square } = this.#point(event);
    const dragged = image.classList.contains("held");
    this.#letGo();
    if (!dragged && again) this.#select(null);
    else if (dragged && square !== from) this.#choose(this.#aim(from, square));
  }

  #letGo() {
    if (!this.#grip) return;
    this.#grip.image.classList.remove("held");
    this.#board.place(this.#grip.image, ...cell(this.#grip.square, this.#board.side));
    this.#grip = null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") this.#select(null);
    const [step, square] = [KEYS[event.key], targetSquare(event)];
    if (!step || !square) return;
    event.preventDefault();
    const [column, row] = cell(square, this.#board.side);
    const to = squareAt(column + step[0], row + step[1], this.#board.side);
    const next = to && this.#board.squares.get(to);
    if (!next) return;
    for (const button of this.#board.squares.values()) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  }
}
