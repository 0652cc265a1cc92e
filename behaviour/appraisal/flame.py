"""The buddy's emotions by FLAME."""

from functools import cache
from typing import Any, cast, get_args

from behaviour.appraisal.events import EVENTS, Pace, check_names, details, event_name, standing
from behaviour.appraisal.model import Appraisal, GameEvent
from behaviour.appraisal.settings import AppraisalSettings
from buddy_types import Feeling, InputError, Manner, Situation
from buddy_types.documents import nearest, read_yaml, user_path
from buddy_types.resources import config_path
from emotion_core import EmotionError
from emotion_core.flame import Character, Flame
from emotion_core.flame.character import SELF

_AGENTS = ("child", SELF)
_HELPED = 0.25  # the feedback on a gift or take-back that a good move follows, when no face is seen


@cache
def load_character(path: str = "") -> Character:
    """Load a character file, or the shipped one, and check that it names only known events and variables."""
    source = user_path(path) if path else config_path("appraisal", "goals.yaml")
    try:
        character = Character.from_dict(read_yaml(source, Any))
    except EmotionError as error:
        raise InputError(f"{source}: {error}") from None
    blank = GameEvent(kind="start", t=0.0, competitive=False)
    variables = [*standing(blank), *details(blank)]
    needs = [name for name in (*standing(blank), "piece") if name != "state"]  # a need is never negative
    check_names(source, "event", character.events, EVENTS)
    check_names(source, "variable", [*character.variables, *character.motivations], variables)
    check_names(source, "motivation", character.motivations, needs)
    check_names(source, "behaviour", [rule.then for rule in character.behaviours], get_args(Manner))
    for name in _agents(character) - {*_AGENTS}:  # under another spelling, the child would be a stranger
        if advice := nearest(name.strip(), _AGENTS, cutoff=0.75):
            raise InputError(f"{source}: the buddy knows nobody called {name!r}.{advice}")
    return character


def _agents(character: Character) -> set[str]:
    """Everyone and everything that a character names."""
    of_events = (name for event in character.events.values() for name in (event.by, *event.fortune))
    return {*character.liking, *character.appeal, *of_events, *(rule.cause for rule in character.behaviours)}


class FlameModel:
    """Learns what this child tends to do next, and so hopes, fears, and is relieved or disappointed."""

    Settings = AppraisalSettings
    takes_concern = True

    def __init__(self, seed: int, saved: str | None, settings: AppraisalSettings | None = None) -> None:
        self._agent = Flame(load_character(settings.goals if settings else ""), saved)
        self._known = {*self._agent.character.variables, *self._agent.character.motivations}
        self._pace = Pace()
        self._competitive: bool | None = None
        self._traded = False  # by the buddy's last move
        self._face: float | None = None  # at the child's last move, if a helper saw it

    def appraise(self, event: GameEvent) -> Appraisal:
        """Take in an event."""
        agent, name = self._agent, event_name(event, self._agent.character.events)
        agent.advance(self._pace.until_event(event))
        # The point of a puzzle is to try, so no grief over the wrong move outlasts it.
        if event.competitive != self._competitive or name == "puzzle_failed":
            self._competitive = event.competitive
            agent.calm()
        agent.assess(**self._declared(standing(event)))
        if event.unjudged:
            return self._appraisal()
        if name == "start":
            agent.notice("child")
        if name in agent.character.events:
            moved = event.situation if event.kind == "child_move" else None
            agent.perceive(
                name,
                details=self._declared(details(event)),
                objects=self._objects(moved.captures.robot if moved and not self._traded else None),
                feedback=self._feedback(event, moved) if moved else None,
            )
        if event.kind == "robot_move":
            self._traded = event.traded
        if event.won_piece:
            agent.notice(*self._objects(event.won_piece))
        if event.kind == "end":
            agent.restart()
        elif event.kind not in ("child_move", "concern"):
            agent.anticipate()
        return self._appraisal()

    def fade(self, t: float) -> Appraisal:
        """How the buddy feels at a later time, if nothing has happened."""
        self._agent.advance(self._pace.until(t))
        return self._appraisal()

    def dump(self) -> str:
        """What it has learned of this child, as versioned JSON."""
        return self._agent.dump_experience()

    def _declared(self, variables: dict[str, float]) -> dict[str, float]:
        return {name: value for name, value in variables.items() if name in self._known}

    def _objects(self, piece: str | None) -> list[str]:
        """The FLAME object for a captured piece, which conditioning links to the child's next move."""
        return [f"{'won' if self._competitive else 'lost'}_{piece}"] if piece else []

    def _feedback(self, event: GameEvent, moved: Situation) -> float | None:
        """What a helper's last action was worth: the change in the child's face, or else her next move."""
        seen = event.valence if event.from_face is None else event.from_face
        before, self._face = self._face, seen if event.face and not event.competitive else None
        change = None if before is None or self._face is None else self._face - before
        action = self._agent.experience.action
        if action == "capture" and change is not None:
            return min(change, 0.0)  # taking her piece is at best harmless
        if action in ("gift", "takeback"):
            return change if change is not None else _HELPED if moved.judgement == "good" else -_HELPED
        return None

    def _appraisal(self) -> Appraisal:
        agent = self._agent
        feelings = [Feeling(name=e.name, intensity=e.intensity, why=e.explain()) for e in agent.emotions]
        return Appraisal(
            feelings=tuple(feelings), mood=agent.mood, manner=cast(Manner | None, agent.behaviour)
        )
