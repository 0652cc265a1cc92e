"""The buddy's moves, as a child would say them."""

import chess

from behaviour.speech.phrases import Phrasebook
from buddy_types import Position


def last_move_in_words(book: Phrasebook, position: Position) -> str:
    """As in "Knight to f3." Empty if there is no last move."""
    board = chess.Board(position.start_fen)
    if not position.moves:
        return ""
    for uci in position.moves[:-1]:
        board.push(chess.Move.from_uci(uci))
    return move_in_words(book, board, chess.Move.from_uci(position.moves[-1]))


def move_in_words(book: Phrasebook, board: chess.Board, move: chess.Move) -> str:
    """A legal move, with all that someone needs to make it on a real board."""
    if board.is_castling(move):
        king, rook = ("g", "f") if board.is_kingside_castling(move) else ("c", "d")
        rank = chess.square_name(move.from_square)[1]
        words = [book.sentence("move.castle", king=king + rank, rook=rook + rank)]
    else:
        words = [_piece_move(book, board, move)]
    if move.promotion:
        words.append(book.sentence("move.promotion", piece=_piece(book, move.promotion)))
    board.push(move)
    if board.is_check() and not board.is_checkmate():  # the result announces a mate
        words.append(book.sentence("move.check"))
    board.pop()
    return " ".join(words)


def _piece(book: Phrasebook, piece: chess.PieceType, form: str = "piece") -> str:
    return book.say(f"{form}.{chess.piece_name(piece)}")


def _piece_move(book: Phrasebook, board: chess.Board, move: chess.Move) -> str:
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    piece, square = _piece(book, kind), chess.square_name(move.to_square)
    # Name the origin square if two such pieces attack the target: a child may not see that one is pinned.
    twins = board.pieces(kind, board.turn) & board.attackers(board.turn, move.to_square)
    if len(twins) > 1 and move.from_square in twins:
        piece = book.say("move.from", piece=piece, square=chess.square_name(move.from_square))
    if board.is_en_passant(move):
        taken = square[0] + chess.square_name(move.from_square)[1]
        return book.sentence("move.en_passant", piece=piece, square=square, taken=taken)
    if captured := board.piece_type_at(move.to_square):
        return book.sentence("move.capture", piece=piece, square=square, taken=_piece(book, captured, "your"))
    return book.sentence("move.quiet", piece=piece, square=square)
