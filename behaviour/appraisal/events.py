"""Game events as the event names and variables that the flame and neural models share."""

from collections.abc import Collection, Iterable
from pathlib import Path

from behaviour.appraisal.model import GameEvent
from buddy_types import InputError
from buddy_types.words import PAWNS

MOVES = ("strong_move", "sound_move", "slip", "mistake", "blunder")
REPLIES = ("reply", "capture", "gift", "takeback", "rival_reply", "rival_capture")
ENDINGS = ("child_wins", "buddy_wins", "draw", "unfinished")
EVENTS = (*MOVES, *REPLIES, *ENDINGS)

STRONG_GAIN = 0.1  # in winning chances
MOVE_SECONDS = 5.0

_ERRORS = {"inaccuracy": "slip", "mistake": "mistake", "blunder": "blunder"}
_WINNERS = {"child": "child_wins", "robot": "buddy_wins", "draw": "draw"}
_WORTH = {piece: pawns / PAWNS["queen"] for piece, pawns in PAWNS.items()}


def check_names(source: Path, what: str, names: Iterable[str], possible: Collection[str]) -> None:
    """Refuse a lab's file that names something the buddy does not have."""
    if wrong := [name for name in names if name not in possible]:
        raise InputError(f"{source}: the buddy has no {what} {wrong[0]!r}, only {', '.join(possible)}")


def event_name(event: GameEvent) -> str:
    """One of `EVENTS`, or start."""
    if event.kind == "child_move" and event.situation is not None:
        situation = event.situation
        strong = situation.evolution > STRONG_GAIN or bool(situation.captures.child and situation.state > 0.5)
        return _ERRORS.get(situation.judgement, "strong_move" if strong else "sound_move")
    if event.kind == "robot_move":
        if event.competitive:
            return "rival_capture" if event.captured else "rival_reply"
        return "gift" if event.gift else "capture" if event.captured else "reply"
    if event.kind == "end":
        return _WINNERS.get(event.outcome.winner if event.outcome else "", "unfinished")
    return "takeback" if event.kind == "takeback" else "start"


def standing(event: GameEvent) -> dict[str, float]:
    """The variables that last until the next event."""
    state = event.situation.state if event.situation else 0.0
    # A rival ignores the face, so that the study's neutral condition stays free of empathy.
    watched = event.face and not event.competitive
    return {
        "rivalry": float(event.competitive),
        "ahead": max(state, 0.0),
        "behind": max(-state, 0.0),
        "concern": 1 - event.valence if watched and event.valence < 0.5 else 0.0,
    }


def details(event: GameEvent) -> dict[str, float]:
    """The variables of this event alone."""
    move = event.situation if event.kind == "child_move" else None
    return {
        "state": event.situation.state if event.situation else 0.0,
        "evolution": move.evolution if move else 0.0,
        "loss": move.loss if move else 0.0,
        "piece": _WORTH.get(event.captured or "", 0.0),
    }


class Pace:
    """The emotion model's clock: real time, but with at least one FLAME period between two moves.

    In a quick game the last move's emotions would otherwise inhibit this one's.
    """

    def __init__(self) -> None:
        self._t: float | None = None
        self._since_move = 0.0

    def until(self, t: float) -> float:
        """The seconds that pass from the last call to this time."""
        seconds = 0.0 if self._t is None else max(t - self._t, 0.0)
        self._t = t if self._t is None else max(t, self._t)
        self._since_move += seconds
        return seconds

    def until_event(self, event: GameEvent) -> float:
        """The seconds that pass from the last call to this event."""
        seconds = self.until(event.t)
        if event.kind in ("child_move", "takeback"):
            seconds += max(MOVE_SECONDS - self._since_move, 0.0)
            self._since_move = 0.0
        return seconds
