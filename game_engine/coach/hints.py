"""A hint in three steps: the idea, the piece, the move."""

import chess

from buddy_types import Hint
from game_engine.coach.ideas import plain_idea
from game_engine.coach.tactics import exploits_pin, find_tactic, fork_targets, takes_free_piece
from game_engine.coach.words import Words, move_facts, special
from game_engine.engine import Engine, Line
from game_engine.material import eventual_gain, exchange, played
from game_engine.mates import mate_threat

_SHORT_MATE = 3  # moves; a child is told how to make progress towards a longer one


def find_hint(engine: Engine, board: chess.Board, words: Words, move: chess.Move | None = None) -> Hint:
    """A hint in a position with a legal move; for a given `move`, as in a puzzle, or else for the best.

    Verdicts use the same searches, so the best move is judged good.
    """
    best = engine.best(board)
    if move is None or move == best.moves[0]:
        line = best if move else _plainest(engine, board, best)
    else:
        line = engine.after(board, move)
    move, (motif, idea) = line.moves[0], _idea(board, line)
    facts = move_facts(board, move)
    if motif is None or (line.mate or 0) > _SHORT_MATE or (line.mate is None and mate_threat(board)):
        plain, more = plain_idea(board, line)
        idea, facts = idea if idea and plain == "quiet" else plain, facts | more
    last = special(board, move) or ("take" if board.is_capture(move) else "move")
    if move.promotion:
        facts["piece"] = facts["new"]
    keys = (f"idea.{idea}", "step.rescue" if idea == "in_danger" else "step.piece", f"step.{last}")
    steps = tuple(words.say(key, board.fullmove_number, n=line.mate or 0, **facts) for key in keys)
    reason = "" if idea == "quiet" else idea
    return Hint(move=move.uci(), motif=motif, steps=steps, state=line.chances, mate=line.mate, reason=reason)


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
    """The line's Lichess theme, and the key of the sentence for it; None and "" if it has none."""
    if line.mate is not None and line.mate > 0:
        return f"mateIn{min(line.mate, 5)}", "mate" if line.mate > 1 else "mateIn1"  # mateIn5 is 5 or more
    if line.mate is None and (found := _tactic(board, line.moves)):
        return found
    return None, ""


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
    # The other side may give up a piece to end a fork. It is no fork if the piece can simply be taken.
    after = played(board, [move])
    captures = after.generate_legal_captures(to_mask=chess.BB_SQUARES[move.to_square])
    if len(fork_targets(board, move)) > 1 and all(exchange(after, capture) < 0 for capture in captures):
        return "fork"
    return "promotion" if move.promotion else None
