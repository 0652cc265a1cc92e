"""A check of explanations that shares no code with the coach: replay the line, then search far deeper."""

import chess

from buddy_types import Explanation
from game_engine.engine import Engine

EFFORT = 20
_PAWNS = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}


def _balance(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(_PAWNS[piece.symbol().lower()] * (1 if piece.color == side else -1) for piece in pieces)


def replay_fault(board: chess.Board, move: chess.Move, claim: Explanation) -> str | None:
    """What the explanation's own line fails to prove, if anything."""
    side, missed, end = board.turn, claim.kind.startswith("missed_"), board.copy(stack=False)
    boards, line = [board], [chess.Move.from_uci(uci) for uci in claim.line]
    for step in line:
        if not end.is_legal(step):
            return "the line is not legal"
        end.push(step)
        boards.append(end.copy(stack=False))
    if not line or (line[0] == move) == missed:
        return "the line starts with the wrong move"
    if claim.kind == "stalemate":
        return None if end.is_stalemate() else "it is not stalemate"
    if claim.kind.endswith("_mate"):
        return (
            None if end.is_checkmate() and (end.turn != side) == missed else "the line ends in no such mate"
        )
    least = 1 if claim.kind.endswith(("_pawn", "_material")) else 2
    if (_balance(end, side) - _balance(board, side)) * (1 if missed else -1) < least:
        return "the line wins too little"
    if claim.square:
        square = chess.parse_square(claim.square)
        piece = boards[0 if missed else 1].piece_at(square)
        if not piece or chess.piece_name(piece.piece_type) != claim.piece or (piece.color == side) == missed:
            return "the piece is not on that square"
        if claim.kind.endswith("_pin") or any(step.to_square == square for step in line[not missed :]):
            return None  # a pinned piece may be lost on the pinner's square
        return "the piece is not taken"
    return None


def search_fault(engine: Engine, board: chess.Board, move: chess.Move, claim: Explanation) -> str | None:
    """What an engine with `EFFORT` times the nodes contradicts, if anything."""
    missed = claim.kind.startswith("missed_")
    best, played = engine.best(board), engine.after(board, move)
    if missed and best.moves[0].uci() != claim.line[0]:
        best = engine.after(board, chess.Move.from_uci(claim.line[0]))
    if best.mate is not None and best.cp < 0:
        return "every move loses"
    if claim.kind.endswith("_mate"):
        forced = best.mate is not None if missed else played.mate is not None and played.cp < 0
        return None if forced else "the mate is not forced"
    if claim.kind == "hangs_piece" and claim.piece == "queen" and played.cp < min(-200, best.cp):
        return None  # far behind, even a queen barely moves the figures
    if best.moves[0] == move or (best.chances - played.chances < 0.1 and best.cp - played.cp < 150):
        return "the move costs too little"
    return None
