"""Moving the emulator's pieces by typed lines."""

import chess

from buddy_types import InputError
from companion.devices.board.emulator import Emulator

HELP = """\
e2e4, e1g1, e7e8q   move a piece, legally or not
lift e2             take a piece off
put Q d4            put one down (capitals are White's)
undo                put the pieces as they were before the last line
start, fen FEN      set up a position
unplug, plug        pull the cable, or put it back
show, help, quit"""


class TypedHands:
    """Obeys one line at a time. Like a wooden board, it knows no rules."""

    def __init__(self, emulator: Emulator, board: chess.BaseBoard) -> None:
        self._emulator = emulator
        self._history = [chess.BaseBoard(board.board_fen())]

    def obey(self, line: str) -> str:
        """Do what a line says, and give the text to show."""
        try:
            match line.split():
                case [] | ["show"]:
                    pass
                case ["help"]:
                    return HELP
                case ["plug"]:
                    self._emulator.plug()
                case ["unplug"]:
                    self._emulator.unplug()
                case ["undo"]:
                    self._history = self._history[:-1] or self._history
                case words:
                    self._history.append(self._changed(words))
        except ValueError as error:
            raise InputError(f"cannot do {line.strip()[:100]!r}: {error}. Type `help` for examples") from None
        self._emulator.show(self._history[-1])
        return str(self._history[-1])

    def _changed(self, words: list[str]) -> chess.BaseBoard:
        board = self._history[-1].copy()
        match words:
            case ["start"]:
                board.reset_board()
            case ["fen", pieces, *_]:
                board.set_board_fen(pieces)
            case ["lift", square] if square.lower() in chess.SQUARE_NAMES:
                board.remove_piece_at(chess.parse_square(square.lower()))
            case ["put", letter, square] if square.lower() in chess.SQUARE_NAMES and letter in "PNBRQKpnbrqk":
                board.set_piece_at(chess.parse_square(square.lower()), chess.Piece.from_symbol(letter))
            case [uci]:
                _move(board, chess.Move.from_uci(uci.lower()))
            case _:
                raise ValueError("no such command")
        return board


def _move(board: chess.BaseBoard, move: chess.Move) -> None:
    origin, target = move.from_square, move.to_square
    piece = board.remove_piece_at(origin) if move else None
    if piece is None:
        raise ValueError("no piece stands there")
    if piece.piece_type == chess.KING and origin in (chess.E1, chess.E8) and abs(target - origin) == 2:
        rook = board.remove_piece_at(origin + (3 if target > origin else -4))
        board.set_piece_at((origin + target) // 2, rook)
    passing = target - origin in ((7, 9) if piece.color else (-7, -9)) and not board.piece_at(target)
    passed = chess.Piece(chess.PAWN, not piece.color)
    on_rank = chess.square_rank(target) == (5 if piece.color else 2)
    if piece.piece_type == chess.PAWN and passing and on_rank and board.piece_at(target ^ 8) == passed:
        board.remove_piece_at(target ^ 8)
    board.set_piece_at(target, chess.Piece(move.promotion or piece.piece_type, piece.color))
