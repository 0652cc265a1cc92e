"""Mates in one, by the rules alone."""

import chess

from game_engine.material import played


def mate_in_one(board: chess.Board) -> chess.Move | None:
    """A move that gives checkmate, if there is one."""
    checks = (move for move in board.legal_moves if board.gives_check(move))
    return next((move for move in checks if played(board, [move]).is_checkmate()), None)


def passed(board: chess.Board) -> chess.Board:
    """The board if the side to move could pass, which shows what the other side threatens."""
    return played(board, [chess.Move.null()])


def mate_threat(board: chess.Board) -> chess.Move | None:
    """The mate in one that the side to move is threatened with, unless it is in check already."""
    return None if board.is_check() else mate_in_one(passed(board))


def can_avoid_mate(board: chess.Board) -> bool:
    """Whether some move leaves the other side no mate in one."""
    return any(mate_in_one(played(board, [move])) is None for move in board.legal_moves)
