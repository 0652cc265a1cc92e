// The board in play: the game's position, the child's moves, and what the buddy points at.
import { Board } from "../shared/board.js";
import { byId, element } from "../shared/dom.js";
import { onRefusal } from "../shared/link.js";
import { cell, ends, pieceImage, pieceName } from "../shared/squares.js";
import { word } from "../shared/words.js";
import { Hand } from "./hand.js";
import { Marks } from "./marks.js";
import { askPromotion, closePromotion } from "./promotion.js";
import { Replay } from "./replay.js";
import { toast } from "./toast.js";
/** @import { Link } from "../shared/link.js" */
/** @import { Replayable } from "./replay.js" */

const ANSWER_MS = 4000;

export class Table {
  #link;
  #board = new Board(byId("board"));
  #hand = new Hand(this.#board, (moves) => this.#choose(moves), () => toast(word("refused_illegal")));
  #marks = new Marks();
  #replay = new Replay(() => this.#draw());
  #sent = 0; // the timer of a move that the game has yet to answer

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    /** @type {string | null | undefined} */
    let known;
    link.on("game", ({ game }) => {
      const now = game && [game.uid, game.turn, game.fen, game.paused].join();
      if (now === known) return;
      known = now;
      // A replay goes on through the buddy's own move, unless that move reaches the position being shown.
      if (game?.change !== "robot_move" || game.fen === this.#replay.scene?.fen) this.#replay.stop();
      closePromotion();
      this.#settle();
    });
    link.on(["game", "captions", "board", "link"], () => this.#draw());
    onRefusal(link, () => this.#giveUp());
    const back = () => {
      if (!this.#replay.scene) return;
      this.#replay.stop();
      this.#draw();
    };
    byId("replay-end").addEventListener("click", back);
    byId("board").addEventListener("pointerup", back);
  }

  /** @param {Replayable} shown */
  replay(shown) {
    closePromotion();
    this.#replay.play(shown, this.#link.state.game?.side ?? this.#board.side);
  }

  /** @param {string[]} moves */
  #choose(moves) {
    if (moves.length > 1) askPromotion(moves, this.#board.side, (uci) => this.#play(uci));
    else this.#play(moves[0]);
  }

  // Moves the piece at once, and puts it back if the game refuses the move or does not answer.
  /** @param {string} uci */
  #play(uci) {
    if (!this.#link.move(uci)) return;
    const [from, to] = ends(uci);
    this.#hand.allow([]);
    const image = this.#board.pieces.get(from);
    if (image) this.#board.place(image, ...cell(to, this.#board.side));
    this.#sent = setTimeout(() => {
      toast(word("refused_other"));
      this.#giveUp();
    }, ANSWER_MS);
  }

  #settle() {
    clearTimeout(this.#sent);
    this.#sent = 0;
  }

  #giveUp() {
    this.#settle();
    this.#draw();
  }

  #draw() {
    const { game, captions, board } = this.#link.state;
    if (!game || this.#sent) return;
    const { replay, arrows, lit } = this.#marks.update(game, captions);
    if (replay) return this.replay(replay);
    const scene = this.#replay.scene;
    const { fen, side, check } = game;
    this.#board.show(scene || { fen, side, check, last: game.moves.at(-1), arrows, lit, wrong: board?.squares });
    this.#hand.allow(scene || !this.#link.connected ? [] : game.legal);
    document.body.classList.toggle("replaying", Boolean(scene));
    const won = game.taken.map(pieceName).filter((piece) => piece[0] !== side[0]);
    byId("won").replaceChildren(...won.map((piece) => element("img", { src: pieceImage(piece), alt: word(`piece_${piece}`) })));
  }
}
