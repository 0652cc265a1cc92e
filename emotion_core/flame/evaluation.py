"""Event evaluation: Mamdani inference from impacts and importances to desirability."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from emotion_core.checks import clip, known, within
from emotion_core.errors import EmotionError
from emotion_core.flame.fuzzy import FuzzySet, centroid


def _triangles(names: str, first: float) -> dict[str, FuzzySet]:
    # The outer triangles are whole, so that a centroid can reach -1 and 1.
    peaks = {name: first + index / 2 for index, name in enumerate(names.split())}
    return {name: FuzzySet(peak - 0.5, peak, peak, peak + 0.5) for name, peak in peaks.items()}


_IMPACT = _triangles("highly_negative slightly_negative no_impact slightly_positive highly_positive", -1)
_IMPORTANCE = _triangles("not_important slightly_important extremely_important", 0)
_DESIRABILITY = _triangles("highly_undesired slightly_undesired neutral slightly_desired highly_desired", -1)


class Rule(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rule that holds for every goal. A term that is left empty always matches."""

    impact: str = ""
    importance: str = ""
    then: str


class JointRule(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rule about named goals, all of whose terms must match."""

    impact: dict[str, str] = {}
    importance: dict[str, str] = {}
    then: str


_RULES = (
    Rule(impact="highly_negative", importance="extremely_important", then="highly_undesired"),
    Rule(impact="highly_negative", importance="slightly_important", then="slightly_undesired"),
    Rule(impact="slightly_negative", importance="extremely_important", then="slightly_undesired"),
    Rule(impact="slightly_negative", importance="slightly_important", then="slightly_undesired"),
    Rule(impact="no_impact", then="neutral"),
    Rule(importance="not_important", then="neutral"),
    Rule(impact="slightly_positive", importance="slightly_important", then="slightly_desired"),
    Rule(impact="slightly_positive", importance="extremely_important", then="slightly_desired"),
    Rule(impact="highly_positive", importance="slightly_important", then="slightly_desired"),
    Rule(impact="highly_positive", importance="extremely_important", then="highly_desired"),
)


class Evaluation(NamedTuple):
    """An event's desirability, with the rule that did most to decide it."""

    desirability: float  # -1 to 1
    goal: str = ""
    rule: Rule | JointRule | None = None
    weight: float = 0.0  # that rule's matching degree


class Evaluator(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The fuzzy sets and rules that make an event desirable."""

    impact: dict[str, FuzzySet] = msgspec.field(default_factory=_IMPACT.copy)
    importance: dict[str, FuzzySet] = msgspec.field(default_factory=_IMPORTANCE.copy)
    desirability: dict[str, FuzzySet] = msgspec.field(default_factory=_DESIRABILITY.copy)
    rules: tuple[Rule, ...] = _RULES
    joint_rules: tuple[JointRule, ...] = ()
    crisp: bool = False  # each input belongs wholly to its best set: an interval mapping

    def __post_init__(self) -> None:
        if not (self.impact and self.importance and self.desirability):
            raise EmotionError("impact, importance and desirability each need at least one fuzzy set")
        for rule in self.rules:
            known("impact set", rule.impact or next(iter(self.impact)), self.impact)
            known("importance set", rule.importance or next(iter(self.importance)), self.importance)
            known("desirability set", rule.then, self.desirability)
        for joint in self.joint_rules:
            if not (joint.impact or joint.importance):
                raise EmotionError("a joint rule needs an impact or an importance")
            for name in joint.impact.values():
                known("impact set", name, self.impact)
            for name in joint.importance.values():
                known("importance set", name, self.importance)
            known("desirability set", joint.then, self.desirability)

    def evaluate(
        self, impacts: Mapping[str, float | FuzzySet], importances: Mapping[str, float | FuzzySet]
    ) -> Evaluation:
        """The desirability of impacts (-1 to 1) on goals of these importances (0 to 1)."""
        for goal in impacts:
            known("goal", goal, importances)
        degrees = {
            goal: (
                self._degrees("impact", self.impact, impacts.get(goal, 0.0), -1),
                self._degrees("importance", self.importance, importance, 0),
            )
            for goal, importance in importances.items()
        }
        fired: list[tuple[float, str, Rule | JointRule]] = []
        neutral = 1.0 if degrees else 0.0
        for goal, (impact, importance) in degrees.items():
            indifference = 0.0
            for rule in self.rules:
                if rule.impact in impact and rule.importance in importance:
                    weight = min(impact[rule.impact], importance[rule.importance])
                    if rule.then == "neutral":
                        indifference = max(indifference, weight)
                    else:
                        fired.append((weight, goal, rule))
            # Neutral needs every goal to agree, or a goal that the event leaves alone would dilute the rest.
            neutral = min(neutral, indifference)
        for joint in self.joint_rules:
            terms = [(goal, 0, name) for goal, name in joint.impact.items()]
            terms += [(goal, 1, name) for goal, name in joint.importance.items()]
            weight = min(degrees[g][side].get(name, 0.0) if g in degrees else 0.0 for g, side, name in terms)
            fired.append((weight, " and ".join(joint.impact or joint.importance), joint))
        return self._conclude(fired, neutral)

    def _degrees(
        self, what: str, sets: dict[str, FuzzySet], value: float | FuzzySet, low: float
    ) -> dict[str, float]:
        if isinstance(value, FuzzySet):
            degrees = {name: degree for name, shape in sets.items() if (degree := shape.match(value))}
        else:
            x = within(what, value, low, 1)
            degrees = {name: degree for name, shape in sets.items() if (degree := shape.membership(x))}
        if self.crisp and degrees:
            degrees = {max(degrees, key=degrees.__getitem__): 1.0}
        degrees[""] = 1.0
        return degrees

    def _conclude(self, fired: list[tuple[float, str, Rule | JointRule]], neutral: float) -> Evaluation:
        weights = {"neutral": neutral} if "neutral" in self.desirability else {}
        for weight, _, rule in fired:
            weights[rule.then] = max(weights.get(rule.then, 0.0), weight)
        value = round(clip(centroid([(self.desirability[name], w) for name, w in weights.items()])), 12)
        best, pull = Evaluation(value), 0.0
        for weight, goal, rule in fired:
            if (own := weight * self.desirability[rule.then].b * value) > pull:
                best, pull = Evaluation(value, goal, rule, weight), own
        return best
