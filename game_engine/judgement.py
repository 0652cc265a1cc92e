"""Judging a move by the winning chances that it gave up."""

from dataclasses import dataclass

import chess

from buddy_types import Judgement
from game_engine.engine import Engine, Line
from game_engine.material import eventual_gain, exchange, lasting_gain, played, taken, value_at

_THRESHOLDS: tuple[tuple[float, Judgement], ...] = ((0.3, "blunder"), (0.2, "mistake"), (0.1, "inaccuracy"))


def judgement_of(loss: float) -> Judgement:
    """Lichess's name for a loss of winning chances."""
    return next((name for least, name in _THRESHOLDS if loss >= least), "good")


@dataclass(frozen=True)
class Judged:
    """A move beside the best one, both from the mover's side."""

    best: Line
    played: Line
    drops_piece: bool = False  # it gives one away at once, and the best move does not

    @property
    def move(self) -> chess.Move:
        return self.played.moves[0]

    @property
    def better(self) -> chess.Move:
        """The best move, which is the one played if that mates."""
        return self.move if self.played.mate == 0 else self.best.moves[0]

    @property
    def state(self) -> float:
        return self.played.chances

    @property
    def loss(self) -> float:
        """The best move loses nothing, whatever a second look finds: the buddy may have suggested it."""
        return 0.0 if self.move == self.better else max(0.0, self.best.chances - self.played.chances)

    @property
    def judgement(self) -> Judgement:
        """Far ahead, winning chances barely move. A dropped piece or missed mate is still no good move."""
        missed_mate = self.best.mate == 1 and self.played.mate != 0
        return judgement_of(max(self.loss, 0.2 * self.drops_piece, 0.1 * missed_mate))


def judge(engine: Engine, board: chess.Board, move: chess.Move, effort: int = 1) -> Judged:
    """Search the position before a move, and the one after it."""
    best, line = engine.best(board, effort), engine.after(board, move, effort)
    return Judged(best, line, _drops_piece(board, best, line))


def _drops_piece(board: chess.Board, best: Line, line: Line) -> bool:
    if best.cp < 0 or best.cp - line.cp < 200 or line.mate is not None or len(line.moves) < 2:
        return False
    move, reply = line.moves[:2]
    after = played(board, [move])
    if move == best.moves[0] or value_at(after, reply.to_square) < 3:
        return False
    least = 3 + max(0, eventual_gain(board, best.moves, after.turn))
    given = exchange(after, reply) - taken(board, move)
    return given >= 3 and lasting_gain(board, line.moves, after.turn, least) is not None
