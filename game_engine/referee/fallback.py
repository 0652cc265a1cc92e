"""A count of material, which keeps the game going while the engine is away."""

import math
import random

import chess

from buddy_types import Verdict
from game_engine.material import VALUES


def chances(board: chess.Board, side: chess.Color) -> float:
    """A side's winning chances."""
    if board.is_checkmate():
        return -1.0 if board.turn == side else 1.0
    lead = sum(n * (len(board.pieces(p, side)) - len(board.pieces(p, not side))) for p, n in VALUES.items())
    return math.tanh(0.184104 * lead)  # Lichess's curve, in pawns


def verdict(board: chess.Board, child: chess.Color) -> Verdict:
    """Judges the move just played, and never blames it."""
    return Verdict(
        state=chances(board, child),
        start_state=chances(board.root(), child),
        loss=0.0,
        judgement="good",
        best=board.peek().uci(),
    )


def reply(board: chess.Board, rng: random.Random) -> chess.Move:
    """The move that takes the most, or any."""

    def gain(move: chess.Move) -> tuple[int, float]:
        return VALUES.get(board.piece_type_at(move.to_square) or 0, 0), rng.random()

    return max(board.legal_moves, key=gain)
