"""Perspective taking: the game as one player sees it.

Leite et al. have the robot appraise the game as if it were the child. The engine judges each of the child's
moves from the child's side (`verdict`), and `Perspective` sets that beside their previous move. A live game
and `chess-buddy analyse` both go through here.
"""

import chess

from buddy_types import Captures, Situation, Verdict
from game_engine.engine import Engine
from game_engine.judgement import judge
from game_engine.referee.rules import captured_by_last_move


def verdict(engine: Engine, board: chess.Board, move: chess.Move) -> Verdict:
    """Judge a move in a position, from the side of the player who makes it."""
    judged = judge(engine, board, move)
    return Verdict(
        state=judged.state,
        start_state=engine.chances(board.root(), board.turn),
        loss=judged.loss,
        judgement=judged.judgement,
        best=judged.better.uci(),
        mate=judged.played.mate or None,
    )


class Perspective:
    """Follows one player's winning chances through a game."""

    def __init__(self, resumed: bool = False) -> None:
        self.chances = 0.0  # on the board, by the latest word on it
        self._resumed = resumed
        self._without_move = 0.0
        self._previous: float | None = None  # after their previous move, even if it was taken back

    def situation(self, board: chess.Board, judged: Verdict, turn: int = 0, final: bool = False) -> Situation:
        """How things stand for the player who has just moved on this board."""
        self.chances, self._without_move = judged.state, min(1.0, judged.state + judged.loss)
        if self._previous is None:
            self._previous = self._without_move if self._resumed else judged.start_state
        evolution, self._previous = judged.state - self._previous, judged.state
        before = board.copy(stack=2)
        move = before.pop()
        return Situation(
            turn=turn,
            ply=len(board.move_stack),
            move=move.uci(),
            fen=before.fen(),
            state=judged.state,
            evolution=evolution,
            captures=Captures(child=captured_by_last_move(board), robot=captured_by_last_move(before)),
            loss=judged.loss,
            judgement=judged.judgement,
            mate=judged.mate,
            final=final,
        )

    def take_back(self) -> None:
        """The player's latest move is undone."""
        self.chances = self._without_move
