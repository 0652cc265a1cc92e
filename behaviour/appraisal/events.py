"""Game events as the event names and variables that the flame and neural models share."""

from collections.abc import Collection, Iterable
from pathlib import Path

from behaviour.appraisal import outlook
from behaviour.appraisal.model import GameEvent
from behaviour.empathy.position import LOST
from buddy_types import InputError, Situation
from buddy_types.words import PAWNS

MOVES = ("strong_move", "sound_move", "good_defence", "slip", "mistake", "blunder")
REPLIES = ("reply", "capture", "gift", "takeback", "rival_reply", "rival_capture")
ENDINGS = ("child_wins", "buddy_wins", "draw", "unfinished", "puzzle_failed")
EVENTS = (*MOVES, *REPLIES, *ENDINGS, "child_upset")
GENERAL = {"good_defence": "sound_move", "puzzle_failed": "unfinished"}

STRONG_GAIN = 0.1  # in winning chances
MOVE_SECONDS = 5.0

_SLIP_PAWNS, _MISTAKE_PAWNS = 1.0, 2.5
_ERRORS = {"inaccuracy": "slip", "mistake": "mistake", "blunder": "blunder"}
_WINNERS = {"child": "child_wins", "robot": "buddy_wins", "draw": "draw"}
_WORTH = {piece: pawns / PAWNS["queen"] for piece, pawns in PAWNS.items()}


def check_names(source: Path, what: str, names: Iterable[str], possible: Collection[str]) -> None:
    """Refuse a lab's file that names something the buddy does not have."""
    if wrong := [name for name in names if name not in possible]:
        raise InputError(f"{source}: the buddy has no {what} {wrong[0]!r}, only {', '.join(possible)}")


def event_name(event: GameEvent, known: Collection[str] = EVENTS) -> str:
    """One of `EVENTS`, or start. A special case that is not `known` goes by its general name."""
    name = _name(event)
    return name if name in known else GENERAL.get(name, name)


def _name(event: GameEvent) -> str:
    if event.kind == "child_move" and event.situation is not None:
        return _move_name(event.situation)
    if event.kind == "robot_move":
        if event.competitive:
            return "rival_capture" if event.won_piece else "rival_reply"
        return "gift" if event.gift else "capture" if event.won_piece else "reply"
    if event.kind == "end":
        if event.outcome and event.outcome.reason == "failed":
            return "puzzle_failed"
        return _WINNERS.get(event.outcome.winner if event.outcome else "", "unfinished")
    return {"takeback": "takeback", "concern": "child_upset"}.get(event.kind, "start")


def _move_name(situation: Situation) -> str:
    if outlook.chances(situation) > LOST:
        strong = situation.evolution > STRONG_GAIN or bool(situation.captures.child and situation.state > 0.5)
        return _ERRORS.get(situation.judgement, "strong_move" if strong else "sound_move")
    # Few winning chances are left to lose, so a move is also judged by the material that it costs.
    if outlook.is_good_defence(situation):
        return "good_defence"
    cost = outlook.pawns_lost(situation)
    if situation.judgement == "blunder" or (situation.mate and situation.loss > 0):
        return "blunder"
    if situation.judgement == "mistake" or cost >= _MISTAKE_PAWNS:
        return "mistake"
    return "slip" if situation.judgement == "inaccuracy" or cost >= _SLIP_PAWNS else "sound_move"


def standing(event: GameEvent) -> dict[str, float]:
    """The variables that last until the next event."""
    state = outlook.chances(event.situation)
    # A rival ignores the face, so that the study's neutral condition stays free of empathy.
    watched = event.face and not event.competitive
    return {
        "rivalry": float(event.competitive),
        "state": state,
        "ahead": max(state, 0.0),
        "behind": max(-state, 0.0),
        "lost": float(state <= LOST),
        "won": float(state >= -LOST),
        "losing": float(outlook.is_losing(event)),
        "mated": float(outlook.is_mated(event)),
        "concern": 1 - event.valence if watched and event.valence < 0.5 else 0.0,
        "upset": float(event.upset),
    }


def details(event: GameEvent) -> dict[str, float]:
    """The variables of this event alone."""
    move = event.situation if event.kind == "child_move" else None
    return {
        "evolution": move.evolution if move else 0.0,
        "loss": move.loss if move else 0.0,
        "reprieve": float(outlook.reopened(event) > 0),
        "piece": _WORTH.get(event.won_piece or "", 0.0),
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
