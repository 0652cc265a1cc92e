"""An agent's goals, events and rules, as data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import msgspec

from emotion_core.checks import clip, known, within
from emotion_core.errors import EmotionError
from emotion_core.flame.evaluation import Evaluator
from emotion_core.flame.fuzzy import FuzzySet
from emotion_core.occ import EMOTIONS

SELF = "self"

# A constant, or `base` plus a weighted sum of the situation's variables.
Level = float | dict[str, float]

_INTENSITY = {
    "low": FuzzySet(0, 0, 0.1, 0.4),
    "medium": FuzzySet(0.1, 0.4, 0.4, 0.7),
    "high": FuzzySet(0.4, 0.7, 1, 1),
}


def level_of(level: Level, situation: Mapping[str, float], low: float = -1.0) -> float:
    """A level's value in a situation, from `low` to 1. A variable that is not set counts as 0."""
    if not isinstance(level, dict):
        return level
    total = 0.0
    for name, weight in level.items():
        total += weight if name == "base" else weight * situation.get(name, 0.0)
    return clip(total, low)


def _named(message: str, data: Any) -> str:
    """A validation message with the faulty entry's name, where msgspec prints only `[...]`."""
    kinds: dict[str, Any] = dict.fromkeys(("goals", "likelihoods", "liking", "appeal"), Level)
    kinds |= {"events": EventType, "motivations": Motivation}
    for section, kind in kinds.items():
        for name, entry in data[section].items() if f"`$.{section}[...]" in message else ():
            try:
                msgspec.convert(entry, kind)
            except msgspec.ValidationError:
                return message.replace(f"`$.{section}[...]", f"`{section}.{name}")
    return message.replace("`$.", "`")


class _Data(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class EventType(_Data, frozen=True, kw_only=True):
    """What a kind of event means before anything is learned. Levels are -1 to 1."""

    impact: dict[str, Level] = {}  # on each goal
    by: str = ""  # who does it: self, someone's name, or nobody
    standard: Level = 0.0  # how praiseworthy it is to do
    fortune: dict[str, Level] = {}  # how desirable it is for each other agent
    feedback: float | None = 0.0  # the reward for the agent's last action; None if unknown
    expectation: float = 0.5  # its probability, until one is learned


class Motivation(_Data, frozen=True, kw_only=True):
    """A need, such as hunger or pain, whose level is the situation variable of the same name."""

    urgent: float = 0.4  # from this level it inhibits weaker emotions
    inhibits: tuple[str, ...] = EMOTIONS
    dreaded: bool = False  # expecting it raises fear; while urgent, it inhibits fears of absent causes


class BehaviourRule(_Data, frozen=True, kw_only=True):
    """If emotions or needs are this intense, about this event and caused by this agent, then do that."""

    when: dict[str, str]
    event: str = ""
    cause: str = ""
    then: str


class Parameters(_Data, frozen=True, kw_only=True):
    """The constants of the emotional process."""

    formulas: Literal["monotonic", "printed"] = "monotonic"
    positive_scale: float = 2.4  # the value of Table 2's joy that counts as intensity 1
    negative_scale: float = 3.0  # the same for sadness
    significance: float = 0.5  # under this desirability, emotions taper to nothing
    period: float = 5.0  # seconds in one of the paper's time steps
    positive_decay: float = 0.2  # phi: the share that is left after a period
    negative_decay: float = 0.45  # delta
    floor: float = 0.02  # a weaker emotion is over
    tolerance: float = 0.05  # within it, mood decides between opposite emotions
    mood_window: int = 5
    mood_half_life: float = 60.0  # seconds
    learning: bool = True
    discount: float = 0.5  # gamma
    mood_bias: float = 0.5  # beta
    feedback_scale: float = 1.0  # the feedback that makes an action wholly good
    user: str = "user"  # whose patterns are learned
    anticipates: bool = True  # after each of the user's actions, rather than only when asked
    likely: float = 0.2  # the probability from which a next action raises hope or fear
    ruled_out: float = 0.2  # a goal with this likelihood or less leaves no hope; one this near 1, no fear
    reopened: float = 0.35  # the likelihood at which a goal that was ruled out is open again
    conditioned: tuple[str, ...] = EMOTIONS  # the emotions that an object can bring back

    def __post_init__(self) -> None:
        known("formulas", self.formulas, ("monotonic", "printed"))
        for name in ("positive_scale", "negative_scale", "period", "mood_half_life", "feedback_scale"):
            within(name, getattr(self, name), 1e-6, 1e9)
        for name in ("significance", "tolerance", "likely"):
            within(name, getattr(self, name), 0, 1)
        within("reopened", self.reopened, within("ruled_out", self.ruled_out, 0, 0.49), 1)
        for name in self.conditioned:
            known("emotion", name, EMOTIONS)
        for name in ("positive_decay", "negative_decay", "discount"):
            within(name, getattr(self, name), 0, 0.999)
        within("floor", self.floor, 1e-9, 1)
        within("mood_bias", self.mood_bias, 0, 10)
        within("mood_window", self.mood_window, 1, 1000)


class Character(_Data, frozen=True, kw_only=True):
    """Everything that makes one agent feel differently from another."""

    goals: dict[str, Level]  # each one's importance, 0 to 1
    events: dict[str, EventType]
    likelihoods: dict[str, Level] = {}  # of the goals that the situation decides; events move the others'
    variables: tuple[str, ...] = ()  # of the situation, besides the motivations
    motivations: dict[str, Motivation] = {}
    liking: dict[str, Level] = {}  # for other agents; learned for those who are not listed
    appeal: dict[str, Level] = {}  # of objects
    never: tuple[str, ...] = ()  # emotions that this agent does not have
    behaviours: tuple[BehaviourRule, ...] = ()
    intensity: dict[str, FuzzySet] = msgspec.field(default_factory=_INTENSITY.copy)
    evaluation: Evaluator = msgspec.field(default_factory=Evaluator)
    parameters: Parameters = Parameters()

    @classmethod
    def from_dict(cls, data: Any) -> Character:
        """A character from plain values, as JSON or YAML gives them."""
        try:
            return msgspec.convert(data, cls)
        except msgspec.ValidationError as error:
            raise EmotionError(_named(str(error), data)) from None

    def __post_init__(self) -> None:
        variables = {"base", *self.variables, *self.motivations}
        for what, level, low in self._levels():
            if not isinstance(level, dict):
                within(what, level, low, 1)
                continue
            for name, weight in level.items():
                known(f"variable in {what}:", name, variables)
                within(f"the weight of {name} in {what}", weight, -1e6, 1e6)
        for name, event in self.events.items():
            if not name:
                raise EmotionError("an event needs a name")
            within(f"the expectation of {name}", event.expectation, 0, 1)
            within(f"the feedback of {name}", event.feedback or 0.0, -1e6, 1e6)
            for goal in event.impact:
                known(f"goal in {name}:", goal, self.goals)
        for goal in self.likelihoods:
            known("goal in likelihoods:", goal, self.goals)
        for name, motivation in self.motivations.items():
            if name in EMOTIONS:
                raise EmotionError(f"{name} is an emotion, and cannot also be a motivation")
            within(f"the urgent level of {name}", motivation.urgent, 0, 1)
        for name in (*self.never, *(name for need in self.motivations.values() for name in need.inhibits)):
            known("emotion", name, EMOTIONS)
        for joint in self.evaluation.joint_rules:
            for goal in (*joint.impact, *joint.importance):
                known("goal in a joint rule:", goal, self.goals)
        for rule in self.behaviours:
            self._check_behaviour(rule)

    def _levels(self) -> Iterator[tuple[str, Level, float]]:
        for name, level in self.goals.items():
            yield f"the importance of {name}", level, 0
        for name, level in self.likelihoods.items():
            yield f"the likelihood of {name}", level, 0
        for name, level in (*self.liking.items(), *self.appeal.items()):
            yield f"the attitude to {name}", level, -1
        for name, event in self.events.items():
            yield f"the standard of {name}", event.standard, -1
            for target, level in (*event.impact.items(), *event.fortune.items()):
                yield f"the impact of {name} on {target}", level, -1

    def _check_behaviour(self, rule: BehaviourRule) -> None:
        if not rule.when:
            raise EmotionError(f"the behaviour {rule.then} needs an emotion or motivation under `when`")
        for name, intensity in rule.when.items():
            known("emotion or motivation", name, (*EMOTIONS, *self.motivations))
            known("intensity set", intensity, self.intensity)
        if rule.event:
            known("event", rule.event, self.events)
