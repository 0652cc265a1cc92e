"""Which strategies apply to a move, and in which context the child is."""

import chess

from buddy_types import Advice, Situation

_BEHIND = -0.2  # winning chances
_FALL = -0.2  # in winning chances since the child's last move: the size of a mistake


def was_bad(situation: Situation, advice: Advice | None) -> bool:
    """Whether the move is worth playing again. A lost piece counts even where the chances barely move."""
    return situation.judgement in ("mistake", "blunder") or bool(advice and advice.explanation)


def context_of(situation: Situation, was_low: bool) -> str:
    """A fresh `setback`, or the long struggle of being `behind`."""
    fell = situation.judgement in ("mistake", "blunder") or situation.evolution <= _FALL
    return "setback" if fell or (situation.state > _BEHIND and not was_low) else "behind"


def applicable(situation: Situation, advice: Advice | None, script: tuple[str, ...]) -> tuple[str, ...]:
    """The strategies that can really happen after this move."""
    if situation.final:
        return ("encourage",) if situation.state < 0.5 else ()  # a winner needs no comfort
    replies = not script or len(script) > situation.ply
    moves_again = len(script) > situation.ply + 1 if script else not _ends_game(situation, advice)
    applies = {
        "encourage": True,
        "scaffold": was_bad(situation, advice),
        "suggest": advice is not None and moves_again,  # no advice: the engine is away, so no hint either
        "weak_move": advice is not None and advice.gift is not None and replies,
    }
    return tuple(strategy for strategy, does in applies.items() if does)


def _ends_game(situation: Situation, advice: Advice | None) -> bool:
    """Whether the buddy's usual reply leaves the child no move to be suggested."""
    if advice is None or advice.reply is None:
        return False
    try:
        board = chess.Board(situation.fen)
        board.push_uci(situation.move)
        board.push_uci(advice.reply)
    except ValueError:
        return False
    return board.is_game_over() or board.halfmove_clock >= 100
