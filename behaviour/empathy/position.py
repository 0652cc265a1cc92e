"""What a move and its position mean for the child, as far as strategies and words depend on it."""

import chess

from buddy_types import Situation
from buddy_types.turns import TurnState

# In winning chances.
LOST = -0.6  # about a piece and a pawn down
_LEVEL = 0.2  # within this of 0, neither side is ahead
_FALL = -0.2  # since the child's last move: the size of a mistake


def was_bad(turn: TurnState) -> bool:
    """Whether the move is worth playing again. A lost piece counts even where the chances barely move."""
    return turn.judged.judgement in ("mistake", "blunder") or bool(turn.advice and turn.advice.explanation)


def context_of(situation: Situation, was_low: bool) -> str:
    """The bandit's context: `setback` for a new loss or upset, `behind` for a continuing one."""
    fell = situation.judgement in ("mistake", "blunder") or situation.evolution <= _FALL
    return "setback" if fell or (situation.state > -_LEVEL and not was_low) else "behind"


def outlook(situation: Situation) -> str:
    """The child's prospects as a category, which limits what an encouragement may promise."""
    return "over" if situation.final else prospects(situation.state, situation.mate)


def prospects(state: float, mate: int | None) -> str:
    """The same, in a game that goes on."""
    if mate is not None and mate < 0:
        return "mated"
    if state <= LOST:
        return "far_behind"
    return "behind" if state <= -_LEVEL else "level" if state < _LEVEL else "ahead"


def reply_ends_game(turn: TurnState) -> bool:
    """Whether the buddy's reply, played or planned, leaves the child no move."""
    if turn.reply:
        return turn.reply.outcome is not None and turn.reply.outcome.winner != "none"
    if turn.advice is None or turn.advice.reply is None:
        return False
    try:
        board = chess.Board(turn.judged.fen)
        board.push_uci(turn.judged.move)
        board.push_uci(turn.advice.reply)
    except ValueError:
        return False
    return turn.advice.resign or board.is_game_over() or board.halfmove_clock >= 100


def is_lost(situation: Situation) -> bool:
    """Whether the child is far behind or faces a forced mate."""
    return outlook(situation) in ("mated", "far_behind")
