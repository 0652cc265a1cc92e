"""The buddy's emotions by FLAME."""

from functools import cache
from typing import Any, cast, get_args

from behaviour.appraisal.events import EVENTS, Pace, check_names, details, event_name, standing
from behaviour.appraisal.model import Appraisal, GameEvent
from behaviour.appraisal.settings import AppraisalSettings
from buddy_types import Feeling, InputError, Manner
from buddy_types.documents import read_yaml, user_path
from buddy_types.resources import config_path
from emotion_core import EmotionError
from emotion_core.flame import Character, Flame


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
    check_names(source, "event", character.events, EVENTS)
    check_names(source, "variable", [*character.variables, *character.motivations], variables)
    check_names(source, "motivation", character.motivations, (*standing(blank), "piece"))
    check_names(source, "behaviour", [rule.then for rule in character.behaviours], get_args(Manner))
    return character


class FlameModel:
    """Learns what this child tends to do next, and so hopes, fears, and is relieved or disappointed."""

    Settings = AppraisalSettings

    def __init__(self, seed: int, saved: str | None, settings: AppraisalSettings | None = None) -> None:
        self._agent = Flame(load_character(settings.goals if settings else ""), saved)
        self._known = {*self._agent.character.variables, *self._agent.character.motivations}
        self._pace = Pace()
        self._competitive: bool | None = None
        self._valence: float | None = None  # at the child's last move, if a face was seen

    def appraise(self, event: GameEvent) -> Appraisal:
        """Take in an event."""
        agent, name = self._agent, event_name(event)
        agent.advance(self._pace.until_event(event))
        if event.competitive != self._competitive:
            self._competitive = event.competitive
            agent.calm()
        agent.assess(**self._declared(standing(event)))
        if name == "start":
            agent.notice("child")
        if name in agent.character.events:
            moved = event.situation if event.kind == "child_move" else None
            agent.perceive(
                name,
                details=self._declared(details(event)),
                objects=self._objects(moved.captures.robot if moved else None),
                feedback=self._feedback(event) if moved else None,
            )
        if event.captured:
            agent.notice(*self._objects(event.captured))
        if event.kind == "end":
            agent.restart()
        elif event.kind != "child_move":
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

    def _feedback(self, event: GameEvent) -> float | None:
        """The change in the child's valence over the buddy's last action."""
        before, self._valence = self._valence, event.valence if event.face and not event.competitive else None
        return None if before is None or self._valence is None else self._valence - before

    def _appraisal(self) -> Appraisal:
        agent = self._agent
        feelings = [Feeling(name=e.name, intensity=e.intensity, why=e.explain()) for e in agent.emotions]
        return Appraisal(
            feelings=tuple(feelings), mood=agent.mood, manner=cast(Manner | None, agent.behaviour)
        )
