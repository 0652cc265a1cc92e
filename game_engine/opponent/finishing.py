"""Ending a won game promptly."""

import chess

from game_engine.engine import Engine
from game_engine.material import best_capture, played

FEW_PIECES, ENDING_NODES = 5, 200_000  # the usual search cannot mate with a rook
WINNING, STILL_WON, AFFORDABLE = 0.5, 0.8, 0.05  # winning chances


def finishing_move(engine: Engine, board: chess.Board) -> chess.Move:
    """The best move, unless a pawn can safely run. Where every move wins, Stockfish is in no hurry."""
    best = engine.best(board)
    run = _pawn_run(board) if best.mate is None and best.chances >= WINNING else None
    if run and engine.after(board, run).chances >= min(STILL_WON, best.chances - AFFORDABLE):
        return run
    if board.occupied.bit_count() <= FEW_PIECES and (best.mate is None or best.mate > 3):
        best = engine.best(board, effort=max(1, ENDING_NODES // engine.nodes))
    return best.moves[0]


def _pawn_run(board: chess.Board) -> chess.Move | None:
    """For a side with no queen, the furthest step of a pawn with none ahead of it, if that is safe."""
    if board.pieces(chess.QUEEN, board.turn):
        return None

    def is_open(move: chess.Move) -> bool:
        pawns = chess.BB_FILES[chess.square_file(move.to_square)] & board.pawns
        return all((square < move.to_square) == board.turn for square in chess.scan_forward(pawns))

    def advance(move: chess.Move) -> tuple[int, int]:
        return chess.square_rank(move.to_square) * (1 if board.turn else -1), move.promotion or 0

    run = max(filter(is_open, board.generate_legal_moves(board.pawns)), key=advance, default=None)
    return run if run and not best_capture(played(board, [run])) else None
