"""An emotion, and the reasons for it."""

import msgspec

from emotion_core.checks import known
from emotion_core.flame.evaluation import Evaluation, JointRule
from emotion_core.occ import EMOTIONS
from emotion_core.saved import Number, Unit


class Emotion(msgspec.Struct, frozen=True):
    """One emotion about one event or object."""

    name: str
    intensity: Unit
    event: str  # or the object that was noticed
    cause: str = ""  # who brought it about
    goal: str = ""
    rule: str = ""
    numbers: dict[str, Number] = {}

    def __post_init__(self) -> None:
        known("emotion", self.name, EMOTIONS)

    def explain(self) -> str:
        """The event, goal, rule and numbers behind it, in a line."""
        parts = [f"{self.name} {self.intensity:.2f}: {self.event}{' by ' if self.cause else ''}{self.cause}"]
        if self.goal:
            parts.append(f"goal {self.goal}")
        parts += [self.rule, ", ".join([f"{name} {value:.2f}" for name, value in self.numbers.items()])]
        return "; ".join(filter(None, parts))


def rule_text(evaluation: Evaluation) -> str:
    """The fuzzy rule behind a desirability, in words."""
    rule = evaluation.rule
    if rule is None:
        return "no fuzzy rule stood out"
    if isinstance(rule, JointRule):
        terms = [f"{goal} {name}" for goal, name in (*rule.impact.items(), *rule.importance.items())]
    else:
        terms = [name for name in (rule.impact, rule.importance) if name]
    return f"if {' and '.join(terms)} then {rule.then}"
