"""A hint in three steps: the idea, the piece, the move."""

import chess

from buddy_types import Hint
from game_engine.coach.tactics import exploits_pin, find_tactic, fork_targets, takes_free_piece
from game_engine.coach.words import Words, move_facts
from game_engine.engine import Engine, Line
from game_engine.material import best_capture, eventual_gain, exchange, played


def find_hint(engine: Engine, board: chess.Board, words: Words) -> Hint:
    """A hint in a position with a legal move. Verdicts use the same searches, so the move is judged good."""
    line = _plainest(engine, board, engine.best(board))
    move, (motif, idea) = line.moves[0], _idea(board, line)
    facts = move_facts(board, move)
    last = "castle" if board.is_castling(move) else "take" if board.is_capture(move) else "move"
    if move.promotion:
        last, facts["piece"] = "promote", chess.piece_name(move.promotion)
    keys = (f"idea.{idea}", "step.piece", f"step.{last}")
    steps = tuple(words.say(key, board.fullmove_number, n=line.mate or 0, **facts) for key in keys)
    return Hint(move=move.uci(), motif=motif, steps=steps, state=line.chances, mate=line.mate)


def _plainest(engine: Engine, board: chess.Board, best: Line) -> Line:
    """Prefer taking a free piece to Stockfish's best line, if that is about as good."""
    capture = max(board.generate_legal_captures(), key=lambda move: exchange(board, move), default=None)
    if capture is None or best.mate is not None or exchange(board, capture) < 3:
        return best
    if eventual_gain(board, best.moves, board.turn) >= exchange(board, capture) - 1:
        return best
    line = engine.after(board, capture)
    return line if best.chances - line.chances < 0.06 and best.cp - line.cp < 100 else best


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
    if motif := _motif(board, moves):
        return motif, motif
    for start in (2, 4) if gain >= 2 else ():
        if (motif := _motif(played(board, moves[:start]), moves[start:])) not in (None, "hangingPiece"):
            return str(motif), "combination"
    if any(move.promotion for move in moves[:7:2]):
        return "promotion", "promotion"
    return None


def _motif(board: chess.Board, moves: tuple[chess.Move, ...]) -> str | None:
    """The motif of the first move of a line that wins material."""
    if not moves:
        return None
    move, tactic = moves[0], find_tactic(board, moves)
    if takes_free_piece(board, move) and not (tactic and board.gives_check(move)):
        return "hangingPiece"
    if exploits_pin(board, move):
        return "pin"
    if tactic:
        return tactic.motif
    if len(fork_targets(board, move)) > 1:  # the other side may give up a piece to end it
        return "fork"
    return "promotion" if move.promotion else None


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
