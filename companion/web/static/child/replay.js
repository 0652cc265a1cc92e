// Plays a line out on the board, one move at a time, when arrows on the present position would mislead.
import { isMine } from "./marks.js";

const STEP_MS = 1500;

export class Replay {
  scene = null; // what the board shows in place of the game
  #changed;
  #timer;

  constructor(changed) {
    this.#changed = changed;
  }

  play({ line, squares = [] }, side) {
    const show = (step) => {
      const [fen, uci] = [line.fens[step], line.moves[step]];
      this.scene = fen && {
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
