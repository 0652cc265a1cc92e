"""Simulates the square changes of a move on a physical board: neat, or with a child's fumbles."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import chess


class Touch(NamedTuple):
    """One square changes, and then the board stands still."""

    square: chess.Square
    letter: str  # "" when a piece is lifted
    pause: float = 0.05  # seconds


def _letter(board: chess.BaseBoard, square: chess.Square) -> str:
    piece = board.piece_at(square)
    return piece.symbol() if piece else ""


def rearrange(now: list[str], wanted: chess.BaseBoard) -> list[Touch]:
    """Lift every wrong piece, then put down the right ones."""
    wrong = [square for square in chess.SQUARES if now[square] != _letter(wanted, square)]
    lifts = [Touch(square, "") for square in wrong if now[square]]
    return lifts + [Touch(square, _letter(wanted, square)) for square in wrong if wanted.piece_at(square)]


def letters(board: chess.BaseBoard) -> list[str]:
    """A position's 64 FEN letters, a1 to h8."""
    return [_letter(board, square) for square in chess.SQUARES]


class Fumbler:
    """Makes moves as children do, with pauses that the default board settings should tolerate."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.counts: dict[str, int] = {}  # how often each fumble was made

    def play(self, board: chess.Board, move: chess.Move) -> list[Touch]:
        """The touches of one move, with whatever goes wrong before it."""
        touches = [*self._dither(board), *self._move(board, move)]
        pause = 0.0 if self._does("no quiet before the next move", 0.3) else self._random.uniform(0.1, 6)
        return [*touches[:-1], touches[-1]._replace(pause=pause)]

    def _does(self, fumble: str, chance: float) -> bool:
        does = self._random.random() < chance
        self.counts[fumble] = self.counts.get(fumble, 0) + does
        return does

    def _touch(self, square: chess.Square, letter: str, longest: float = 0.45) -> Touch:
        return Touch(square, letter, self._random.uniform(0, longest))

    def _dither(self, board: chess.Board) -> Iterator[Touch]:
        pieces = list(board.piece_map())
        if self._does("lifted and put back", 0.15):
            square = self._random.choice(pieces)
            yield self._touch(square, "", 12)
            yield self._touch(square, _letter(board, square))
        if self._does("knocked over", 0.06):
            fallen = self._random.sample(pieces, min(len(pieces), self._random.randint(2, 5)))
            yield from (self._touch(square, "", 0.1) for square in fallen)
            self._random.shuffle(fallen)
            yield from (self._touch(square, _letter(board, square), 3) for square in fallen)
        origin = self._random.choice([square for square in pieces if board.color_at(square) == board.turn])
        target = self._random.choice([square for square in chess.SQUARES if not board.piece_at(square)])
        is_legal = any(move.to_square == target for move in board.generate_legal_moves(1 << origin))
        signs_result = board.piece_type_at(origin) == chess.KING and 1 << target & chess.BB_CENTER
        if not signs_result and self._does(
            "tried and thought better of" if is_legal else "illegal move", 0.08
        ):
            yield self._touch(origin, "")
            yield self._touch(target, _letter(board, origin), 0.45 if is_legal else 4)
            yield self._touch(target, "")
            yield self._touch(origin, _letter(board, origin))

    def _carry(self, board: chess.Board, origin: chess.Square, target: chess.Square) -> Iterator[Touch]:
        """Take a piece off its square and up to the target, in the air or across the empty squares."""
        yield self._touch(origin, "", 2)
        path = sorted(chess.SquareSet(chess.between(origin, target)), reverse=target < origin)
        if path and self._does("slid", 0.5):
            for square in path:
                if not board.piece_at(square):
                    yield self._touch(square, _letter(board, origin))
                    yield self._touch(square, "", 0.1)

    def _castle(self, board: chess.Board, move: chess.Move) -> Iterator[Touch]:
        corner = move.from_square + (3 if board.is_kingside_castling(move) else -4)
        crossed = (move.from_square + move.to_square) // 2
        king, rook = _letter(board, move.from_square), _letter(board, corner)
        if self._does("castled rook first", 0.4):
            yield from (self._touch(corner, ""), self._touch(crossed, rook, 2.2))
            yield from (self._touch(move.from_square, "", 3), self._touch(move.to_square, king))
        elif self._does("castled with both hands", 0.3):
            yield from (self._touch(move.from_square, ""), self._touch(corner, ""))
            yield from (self._touch(crossed, rook), self._touch(move.to_square, king))
        else:
            yield from self._carry(board, move.from_square, move.to_square)
            yield from (
                self._touch(move.to_square, king, 3),
                self._touch(corner, ""),
                self._touch(crossed, rook),
            )

    def _move(self, board: chess.Board, move: chess.Move) -> Iterator[Touch]:
        if board.is_castling(move):
            yield from self._castle(board, move)
            return
        mover, target = _letter(board, move.from_square), move.to_square
        en_passant = board.is_en_passant(move) and self._does("en passant", 1)
        victim = target ^ 8 if en_passant else target if board.is_capture(move) else None
        if victim is not None and self._does("victim lifted first", 0.5):
            yield self._touch(victim, "", 2)
            victim = None
        yield from self._carry(board, move.from_square, target)
        if victim == target and not self._does("victim swapped between two scans", 0.3):
            yield self._touch(target, "")
        if move.promotion and self._does("pawn put down, then swapped", 0.6):
            yield from (self._touch(target, mover, 4), self._touch(target, "", 2))
        yield self._touch(
            target, chess.Piece(move.promotion, board.turn).symbol() if move.promotion else mover, 2
        )
        if victim is not None and en_passant:
            yield self._touch(victim, "")
