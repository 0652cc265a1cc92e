"""The piece that the buddy's reply wins from the child, as opposed to a fair trade or a sound sacrifice."""

import chess

from buddy_types import Explanation
from game_engine.coach.words import Words, move_facts, name_at
from game_engine.engine import Engine, Line
from game_engine.judgement import Judged
from game_engine.material import exchange, lasting_gain, played, taken, value_at

_LOSS = 2  # pawns: a rook for a knight counts, and a knight for two pawns does not
_SOUND = 100  # centipawns: a move that costs less than this is not at fault
_SEEN_MATE = 3  # moves: a piece that is given for a mate this short is a sacrifice


def lost_piece(
    engine: Engine, board: chess.Board, judged: Judged, reply: chess.Move, words: Words
) -> Explanation | None:
    """What the reply to a move wins, in words for when it has been played.

    Its kind is `hangs_piece` if the move was at fault, and `cannot_save` if the piece was lost already.
    """
    move, after = judged.move, played(board, [judged.move])
    if value_at(after, reply.to_square) < 3:
        return None
    line = engine.after(after, reply)
    if _is_sacrifice(judged, line):
        return None
    at_fault = move != judged.better and judged.best.cp - judged.played.cp >= _SOUND
    least = _LOSS if at_fault else _LOSS + _owed(board)
    at_once = exchange(after, reply) - taken(board, move) >= least
    kept = lasting_gain(board, (move, *line.moves), after.turn, least) is not None
    # With no fault of hers the loss must last. After a real mistake, it may also take a few moves to show.
    if not (at_once and (at_fault or kept)) and not (
        kept and judged.loss >= 0.2 and not _even(board, move, reply)
    ):
        return None
    square, choice = reply.to_square, board.fullmove_number
    guarded = played(after, [reply]).is_attacked_by(board.turn, square)
    if not at_fault:
        why = "cannot_save"
    elif not guarded:
        why = "unguarded"
    else:
        why = "bigger" if value_at(after, square) - value_at(after, reply.from_square) >= _LOSS else "other"
    piece, name = name_at(after, square), chess.square_name(square)
    facts = {"piece": piece, "square": name, **move_facts(after, reply)}
    return Explanation(
        kind="hangs_piece" if at_fault else "cannot_save",
        text=" ".join(words.say(key, choice, **facts) for key in ("lost.piece", f"lost.{why}")),
        line=(move.uci(), reply.uci()),
        piece=piece,
        square=name,
    )


def _is_sacrifice(judged: Judged, reply: Line) -> bool:
    """Whether taking the piece walks into a short mate, or one that she could not have had sooner."""
    if reply.mate is None or reply.cp > 0:
        return False
    best = judged.best.mate if judged.best.cp > 0 else None
    return judged.move == judged.better or -reply.mate < (best or _SEEN_MATE + 1)


def _even(board: chess.Board, move: chess.Move, reply: chess.Move) -> bool:
    """Whether the move took as much as the reply does."""
    return taken(played(board, [move]), reply) - taken(board, move) < _LOSS


def _owed(board: chess.Board) -> int:
    """What she took on her move before, less what has been taken back: a late recapture only ends a trade."""
    if len(board.move_stack) < 2:
        return 0
    past = board.copy(stack=2)
    theirs = taken(past, past.pop())
    return max(0, taken(past, past.pop()) - theirs)
