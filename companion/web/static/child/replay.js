// Plays a line out on the board, one move at a time, when arrows on the present position would mislead.
import { isMine } from "./marks.js";
/** @import { Scene } from "../shared/board.js" */
/** @import { Line, Side } from "../shared/protocol.d.ts" */

const STEP_MS = 1500;

/** @typedef {{ line: Line | null, squares?: string[] }} Replayable A caption or a review. */

export class Replay {
  /** @type {Scene | null} */
  scene = null; // what the board shows in place of the game
  #changed;
  #timer = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Replayable} shown @param {Side} side */
  play({ line, squares = [] }, side) {
    if (!line) return;
    /** @param {number} step */
    const show = (step) => {
      const [fen, uci] = [line.fens[step], line.moves[step]];
      this.scene = !fen ? null : {
        fen,
        side,
        last: line.moves[step - 1],
        arrows: uci ? [{ uci, mine: isMine(fen, side) }] : [],
        lit: step <= 1 ? squares : [],
      };
      if (fen) this.#timer = setTimeout(show, step === 0 || !uci ? 1.5 * STEP_MS : STEP_MS, step + 1);
      this.#changed();
    };
    clearTimeout(this.#timer);
    show(0);
  }

  stop() {
    clearTimeout(this.#timer);
    this.scene = null;
  }
}
