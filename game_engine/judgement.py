"""Judging a move by the winning chances that it gave up."""

from dataclasses import dataclass

import chess

from buddy_types import Judgement
from game_engine.engine import Engine, Line

_THRESHOLDS: tuple[tuple[float, Judgement], ...] = ((0.3, "blunder"), (0.2, "mistake"), (0.1, "inaccuracy"))


def judgement_of(loss: float) -> Judgement:
    """Lichess's name for a loss of winning chances."""
    return next((name for least, name in _THRESHOLDS if loss >= least), "good")


@dataclass(frozen=True)
class Judged:
    """A move beside the best one, both from the mover's side."""

    best: Line
    played: Line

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
        return judgement_of(self.loss)


def judge(engine: Engine, board: chess.Board, move: chess.Move, effort: int = 1) -> Judged:
    """Search the position before a move, and the one after it."""
    return Judged(engine.best(board, effort), engine.after(board, move, effort))
