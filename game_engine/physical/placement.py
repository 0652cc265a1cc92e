"""Where the pieces stand, which is all that a sensory board knows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import chess

_LETTERS = "pnbrqk"


@dataclass(frozen=True)
class Mismatch:
    """The squares that are wrong."""

    squares: tuple[str, ...]
    wanted: tuple[str, ...]  # for each, the FEN letter of the piece that belongs there, or ""


class Placement(NamedTuple):
    """The pieces as bitboards, with no side to move."""

    white: int
    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    kings: int

    @classmethod
    def of(cls, board: chess.BaseBoard) -> Placement:
        """The pieces of a position."""
        white = board.occupied_co[chess.WHITE]
        return cls(white, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)

    @classmethod
    def from_letters(cls, letters: Iterable[str]) -> Placement:
        """From 64 FEN letters, a1 to h8, with "" for an empty square."""
        boards = [0] * 7
        for square, letter in enumerate(letters):
            if letter:
                boards[1 + _LETTERS.index(letter.lower())] |= 1 << square
                boards[0] |= letter.isupper() << square
        return cls(*boards)

    @property
    def occupied(self) -> int:
        """The squares that hold a piece."""
        return self.pawns | self.knights | self.bishops | self.rooks | self.queens | self.kings

    def letter(self, square: chess.Square) -> str:
        """The FEN letter of the piece on a square, or ""."""
        for letter, pieces in zip(_LETTERS, self[1:], strict=True):
            if pieces >> square & 1:
                return letter.upper() if self.white >> square & 1 else letter
        return ""

    def differs(self, other: Placement) -> int:
        """The squares on which two placements differ."""
        squares = 0
        for mine, theirs in zip(self, other, strict=True):
            squares |= mine ^ theirs
        return squares

    def turned(self) -> Placement:
        """The same pieces, seen from the other side of the table."""
        return Placement(*(chess.flip_vertical(chess.flip_horizontal(pieces)) for pieces in self))

    def kings_in_centre(self) -> bool:
        """Whether both kings are on centre squares: the sign for a result, and never a legal position."""
        return chess.popcount(self.kings & chess.BB_CENTER) == 2

    def mismatch(self, wanted: Placement) -> Mismatch | None:
        """What must change to reach another placement, if anything."""
        squares = list(chess.scan_forward(self.differs(wanted)))
        names = tuple(map(chess.square_name, squares))
        return Mismatch(names, tuple(map(wanted.letter, squares))) if squares else None


START = Placement.of(chess.BaseBoard())
