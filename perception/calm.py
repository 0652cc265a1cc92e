"""Whether the game gives the child cause to be upset. Her resting face is learned only while it does not."""

from buddy_types import GameStart, Position, Situation
from perception.priors import game_prior, pawns

_SETBACK = -0.5  # the game's log-odds after a mistake, or about a pawn and a half behind


def is_calm(start: GameStart | None, position: Position | None, situation: Situation | None) -> bool:
    """Whether this is a calm moment, given the latest of each message. They may be of different games."""
    if start is None or position is None or position.game != start.game:
        return False
    lost_piece = position.change == "robot_move" and pawns(position.captured) > 1
    if position.paused or position.status in ("offer", "over") or lost_piece:
        return False
    if situation is None or situation.game != start.game:
        return not start.moves  # a resumed game may already be lost
    return game_prior(situation) > _SETBACK
