"""A hint in three steps: the idea, the piece, the move."""

import chess

from buddy_types import Hint
from game_engine.coach.tactics import exploits_pin, find_tactic, takes_free_piece
from game_engine.coach.words import Words, move_facts
from game_engine.engine import Engine, Line
from game_engine.material import best_capture, eventual_gain, exchange, played


def find_hint(engine: Engine, board: chess.Board, words: Words) -> Hint:
    """The best move of a position that has one. It is the move that the child's will be judged against."""
    line = engine.best(board)
    move, (motif, idea) = line.moves[0], _idea(board, line)
    facts = move_facts(board, move)
    last = "castle" if board.is_castling(move) else "take" if board.is_capture(move) else "move"
    if move.promotion:
        last, facts["piece"] = "promote", chess.piece_name(move.promotion)
    keys = (f"idea.{idea}", "step.piece", f"step.{last}")
    steps = tuple(words.say(key, board.fullmove_number, n=line.mate or 0, **facts) for key in keys)
    return Hint(move=move.uci(), motif=motif, steps=steps, state=line.chances, mate=line.mate)


def _idea(board: chess.Board, line: Line) -> tuple[str | None, str]:
    """The line's Lichess theme, and the key of the sentence for it."""
    if line.mate is not None and line.mate > 0:
        return f"mateIn{min(line.mate, 5)}", "mate" if line.mate > 1 else "mateIn1"  # mateIn5 is 5 or more
    if line.mate is None and (found := _tactic(board, line.moves)):
        return found
    return None, _plain_idea(board, line.moves[0])


def _tactic(board: chess.Board, moves: tuple[chess.Move, ...]) -> tuple[str, str] | None:
    gain = eventual_gain(board, moves, board.turn)
    if gain < 1:
        return None
    if gain >= 2 and takes_free_piece(board, moves[0]):
        return "hangingPiece", "hangingPiece"
    if tactic := find_tactic(board, moves):
        return tactic.motif, tactic.motif
    if exploits_pin(board, moves[0]):
        return "pin", "pin"
    if moves[0].promotion:
        return "promotion", "promotion"
    for start in (2, 4) if gain >= 2 else ():
        if tactic := find_tactic(played(board, moves[:start]), moves[start:]):
            return tactic.motif, "combination"
    if any(move.promotion for move in moves[:7:2]):
        return "promotion", "promotion"
    return None


def _plain_idea(board: chess.Board, move: chess.Move) -> str:
    if board.is_check():
        return "in_check"
    if board.is_capture(move):
        return "win_material" if exchange(board, move) > 0 else "capture"
    if best_capture(played(board, [chess.Move.null()]), chess.BB_SQUARES[move.from_square]) >= 2:
        return "in_danger"
    if board.is_castling(move):
        return "castle"
    if board.gives_check(move):
        return "check"
    at_home = chess.square_rank(move.from_square) == (0 if board.turn else 7)
    minor = board.piece_type_at(move.from_square) in (chess.KNIGHT, chess.BISHOP)
    return "develop" if at_home and minor and board.fullmove_number <= 15 else "quiet"
