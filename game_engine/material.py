"""Counting material, in pawns: on the board, in an exchange, and along a line."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from buddy_types.words import PAWNS

VALUES = {chess.PIECE_NAMES.index(piece): pawns for piece, pawns in PAWNS.items()} | {chess.KING: 100}
HORIZON = 13  # half-moves; past this an engine's line is mostly guesswork
LONGEST_PROOF = 10


def value_at(board: chess.Board, square: chess.Square) -> int:
    """The worth of the piece on a square; 0 if it is empty."""
    piece = board.piece_type_at(square)
    return VALUES[piece] if piece else 0


def lead(board: chess.Board, side: chess.Color) -> int:
    """How far a side is ahead."""
    return sum(
        value * (board.pieces_mask(piece, side).bit_count() - board.pieces_mask(piece, not side).bit_count())
        for piece, value in VALUES.items()
    )


def taken(board: chess.Board, move: chess.Move) -> int:
    """What a move wins at once, by capture or promotion."""
    captured = 1 if board.is_en_passant(move) else value_at(board, move.to_square)
    return captured + (VALUES[move.promotion] - 1 if move.promotion else 0)


def exchange(board: chess.Board, move: chess.Move) -> int:
    """What a move wins once both sides have taken on its square for as long as it pays."""
    gain = taken(board, move)
    board.push(move)
    recapture = min(
        board.generate_legal_moves(to_mask=chess.BB_SQUARES[move.to_square]),
        key=lambda reply: value_at(board, reply.from_square),
        default=None,
    )
    gain -= max(0, exchange(board, recapture)) if recapture else 0
    board.pop()
    return gain


def best_capture(board: chess.Board, squares: chess.Bitboard = chess.BB_ALL) -> int:
    """The most that the side to move can win by one exchange or promotion."""
    moves = list(board.generate_legal_captures(to_mask=squares))
    moves += board.generate_legal_moves(board.pawns, chess.BB_BACKRANKS & squares & ~board.occupied)
    return max([0, *(exchange(board, move) for move in moves)])


def played(board: chess.Board, moves: Sequence[chess.Move]) -> chess.Board:
    """A copy of a board, after some moves."""
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


@dataclass(frozen=True)
class Gain:
    """Material that a line wins and keeps."""

    amount: int
    moves: tuple[chess.Move, ...]  # the start of the line, up to where it is won


def _margins(
    board: chess.Board, line: Sequence[chess.Move], winner: chess.Color
) -> list[tuple[int, int, int]]:
    """After each of the winner's moves: the line's length, their gain, and what could be taken back."""
    board, start, margins = board.copy(stack=False), lead(board, winner), []
    for length, move in enumerate(line[:HORIZON], 1):
        board.push(move)
        if board.turn != winner:
            answer = taken(board, line[length]) if length < len(line) else 0
            at_risk = best_capture(board)
            margins.append((length, lead(board, winner) - start - at_risk, max(at_risk, answer)))
    return margins


def lasting_gain(
    board: chess.Board, line: Sequence[chess.Move], winner: chess.Color, least: int = 2
) -> Gain | None:
    """What a side wins soon in a line and never gives back. An even trade wins nothing."""
    kept: list[tuple[int, int, int]] = []
    for point in reversed(_margins(board, line, winner)):
        if point[1] < least:
            break
        kept.insert(0, point)
    soon = [point for point in kept if point[0] <= LONGEST_PROOF]
    if not soon:
        return None
    # A proof is clearest where the other side has no capture left.
    length = next((length for length, _, at_risk in soon if not at_risk), soon[0][0])
    return Gain(min(margin for _, margin, _ in kept), tuple(line[:length]))


def eventual_gain(board: chess.Board, line: Sequence[chess.Move], winner: chess.Color) -> int:
    """What a side has won, or lost, some moves into a line."""
    margins = _margins(board, line[: LONGEST_PROOF - 1], winner)
    return margins[-1][1] if margins else 0


def spoils(board: chess.Board, line: Sequence[chess.Move], winner: chess.Color) -> chess.PieceType | None:
    """The most valuable piece that a side takes in a line without losing one of the same worth."""
    board, won, lost = board.copy(stack=False), list[chess.PieceType](), list[int]()
    for move in line:
        if board.is_capture(move):
            piece = board.piece_type_at(move.to_square) or chess.PAWN
            if board.turn == winner:
                won.append(piece)
            else:
                lost.append(VALUES[piece])
        board.push(move)
    for piece in sorted(won, reverse=True):
        if VALUES[piece] not in lost:
            return piece
        lost.remove(VALUES[piece])
    return None
