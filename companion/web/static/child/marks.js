// Which of the buddy's arrows and lit squares belong on the present position.
/** @import { Caption, Game, Line, Side } from "../shared/protocol.d.ts" */

const MAX_ARROWS = 3;
const FRESH_SECONDS = 3;

/** @param {string} fen @param {Side} side */
export const isMine = (fen, side) => fen.split(" ")[1] === side[0];

// How many moves of a line are already on the board; -1 if the game is not on that line.
/** @param {Line} line @param {string} fen */
const progress = (line, fen) => line.fens.indexOf(fen);

export class Marks {
  /** @type {Caption | undefined} */
  #caption;
  /** @type {string | undefined} */
  #known;
  #shownOn = ""; // the position in which the marks first appeared

  // The marks for this position, and `replay` if a new line starts elsewhere and must be played out.
  /** @param {Game} game @param {Caption[]} captions */
  update(game, captions) {
    const latest = captions.findLast((one) => !one.gone && one.turn <= game.turn && (one.line?.moves.length || one.squares.length));
    const key = latest && `${game.uid} ${latest.id}`;
    const isNew = key !== this.#known;
    if (isNew) [this.#caption, this.#known, this.#shownOn] = [latest, key, game.fen];
    const caption = this.#caption;
    if (!caption) return {};

    const { line, squares, kind } = caption;
    const done = line ? progress(line, game.fen) : 0;
    const same = game.fen === this.#shownOn && caption.turn === game.turn;
    const ahead = done === 0 && line && game.change === "robot_move"; // said before the buddy's move came
    const followed = done > 0 && game.change === "robot_move" && caption.turn + 1 === game.turn;
    const onBoard = (same || ahead || followed) && !(kind === "hint" && done !== 0);
    // The coach never takes the board away from the child. Its squares stay lit for as long as its words stay.
    const coaches = kind === "coach" || kind === "warning" || (kind === "strategy" && !line?.moves.length);
    if (coaches && (!onBoard || done < 0)) return { lit: squares };
    if (!onBoard) {
      this.#caption = undefined;
      return {};
    }
    if (done < 0) return { replay: isNew && caption.age < FRESH_SECONDS && kind !== "review" && caption };
    const arrows = line?.moves.slice(done, done + MAX_ARROWS).map((uci, i, moves) => ({
      uci,
      mine: isMine(line.fens[done + i], game.side),
      number: moves.length > 1 && i + 1,
    }));
    return { arrows, lit: followed && !coaches ? [] : squares };
  }
}
