"""Reading a position, and refusing those that no game can reach: Stockfish crashes on them."""

import chess

from buddy_types import InputError

MAX_FEN_LENGTH = 200

_FAULTS = {
    chess.STATUS_EMPTY: "the board is empty",
    chess.STATUS_NO_WHITE_KING: "White has no king",
    chess.STATUS_NO_BLACK_KING: "Black has no king",
    chess.STATUS_TOO_MANY_KINGS: "there are too many kings",
    chess.STATUS_TOO_MANY_WHITE_PAWNS: "White has more than 8 pawns",
    chess.STATUS_TOO_MANY_BLACK_PAWNS: "Black has more than 8 pawns",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.STATUS_TOO_MANY_WHITE_PIECES: "White has more than 16 pieces",
    chess.STATUS_TOO_MANY_BLACK_PIECES: "Black has more than 16 pieces",
    chess.STATUS_INVALID_EP_SQUARE: "no pawn can have just passed the en passant square",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.STATUS_TOO_MANY_CHECKERS: "more than two pieces give check",
    chess.STATUS_IMPOSSIBLE_CHECK: "no move can have given this check",
}
_AT_START = {chess.KNIGHT: 2, chess.BISHOP: 2, chess.ROOK: 2, chess.QUEEN: 1}


def parse_fen(fen: str) -> chess.Board:
    """The position of a FEN. Castling rights with no king or rook to use them are dropped."""
    if len(fen) > MAX_FEN_LENGTH:
        raise InputError(f"bad FEN: it is longer than the limit of {MAX_FEN_LENGTH} characters")
    fields = plain_dashes(fen).split()
    if len(fields) == 1 and fields[0].count("/") == 7:
        raise InputError(f"bad FEN {fen!r}: add w or b to say whose move it is")
    try:
        board = chess.Board(" ".join(fields))
    except ValueError as error:
        raise InputError(f"bad FEN {fen!r}: {str(error).split(': ')[0]}") from None
    board.promoted = chess.BB_EMPTY
    board.castling_rights = board.clean_castling_rights()
    if fault := _fault(board):
        raise InputError(f"bad FEN {fen!r}: {fault}")
    return board


def plain_dashes(text: str) -> str:
    """Undo what a word processor does to a FEN's hyphens."""
    return text.replace("–", "-").replace("—", "-")


def _fault(board: chess.Board) -> str | None:
    status = board.status()
    for flag, fault in _FAULTS.items():
        if status & flag:
            return fault
    for side in chess.COLORS:
        promoted = sum(max(0, len(board.pieces(piece, side)) - n) for piece, n in _AT_START.items())
        if promoted + len(board.pieces(chess.PAWN, side)) > 8:
            return f"{chess.COLOR_NAMES[side].title()} has more pieces than its pawns could have become"
    if board.halfmove_clock > 150:
        return "the half-move clock is past 150, when a game is drawn"
    return "the move number is past 9999" if board.fullmove_number > 9999 else None
