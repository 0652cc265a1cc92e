"""The deliberately weak move: one that a beginner might play, and that leaves a piece for the taking."""

import math
import random

import chess

from game_engine.engine import Engine, Line
from game_engine.material import eventual_gain, exchange, lasting_gain, played, taken, value_at
from game_engine.opponent.habits import Habits

FREE_PIECE = 3  # pawns
TRIES = 4


def find_gift(engine: Engine, habits: Habits, board: chess.Board, rng: random.Random) -> chess.Move | None:
    """A believable move after which taking a piece is the child's best move, if there is one."""
    best = engine.best(board)
    if not best.moves or (best.mate is not None and best.cp < 0):
        return None
    offers = {move: size for move in board.legal_moves if (size := _offered(board, move))}
    if not offers:
        return None
    appeal = habits.appeal(engine, board)
    # Sample by appeal (Gumbel noise), preferring small pieces: no child would believe a free queen.
    keys = {move: appeal[move] - size - math.log(rng.expovariate(1)) for move, size in offers.items()}
    for move in sorted(keys, key=keys.__getitem__, reverse=True)[:TRIES]:
        if _is_real(board, best, engine.after(board, move)):
            return move
    return None


def _offered(board: chess.Board, move: chess.Move) -> int:
    """The worth of the biggest piece that one plain capture wins after a move, or 0."""
    after, least = played(board, [move]), FREE_PIECE + taken(board, move)
    captures = (capture for capture in after.generate_legal_captures() if exchange(after, capture) >= least)
    return max((value_at(after, capture.to_square) for capture in captures), default=0)


def _is_real(board: chess.Board, best: Line, gift: Line) -> bool:
    """Whether the capture is no trap, and wins what a good move would not have lost."""
    if len(gift.moves) < 2 or best.cp - gift.cp < 200 or best.chances - gift.chances < 0.15:
        return False
    after, capture = played(board, gift.moves[:1]), gift.moves[1]
    if value_at(after, capture.to_square) < FREE_PIECE or exchange(after, capture) < FREE_PIECE:
        return False
    gain = lasting_gain(board, gift.moves, not board.turn)
    return gain is not None and gain.amount - eventual_gain(board, best.moves, not board.turn) >= 2
