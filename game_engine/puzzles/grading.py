"""A puzzle's rating from its solution, and a child's from her first tries."""

import chess

from game_engine.material import exchange, played
from game_engine.puzzles.themes import Moves, mate_in, own_part

FIRST_RATING = 650
LOWEST_RATING = 100
HINT_STEPS = 3  # the idea, the piece, the move


def grade(board: chess.Board, line: Moves) -> int:
    """How hard a solution is to see: longer lines, fuller boards and less forcing moves are harder."""
    line, mates = own_part(line), mate_in(board, own_part(line))
    tempting = sum(board.is_capture(move) or board.gives_check(move) for move in board.legal_moves)
    rating = 400 + 8 * len(board.piece_map()) + 12 * min(tempting, 12) + 200 * min(len(line) // 2, 5)
    for ply in range(0, len(line), 2):
        before, move = played(board, line[:ply]), line[ply]
        quiet = not (before.is_capture(move) or before.gives_check(move) or move.promotion)
        rating += 150 * quiet + 150 * (exchange(before, move) < 0)
    first = line[0]
    backwards = (chess.square_rank(first.to_square) - chess.square_rank(first.from_square)) * (
        1 if board.turn else -1
    ) < 0
    rating += 60 * backwards + 10 * chess.square_distance(first.from_square, first.to_square)
    rating += 100 * (not mates and len(line) > 1)  # a mate shows when it is reached, and a gain does not
    return round(rating, -1)


def rated(rating: float, earlier: int, puzzle: int, solved: bool, hints: int) -> float:
    """Elo's update after a first try. Early tries count more, and a hint's step takes a third of a gain."""
    expected = 1 / (1 + 10 ** ((puzzle - rating) / 400))
    step = 32 + 96 / (1 + earlier / 5)
    change = (1 - expected) * max(0, 1 - hints / HINT_STEPS) if solved else -expected
    return max(LOWEST_RATING, rating + step * change)
