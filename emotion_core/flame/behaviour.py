"""Behaviour selection by fuzzy rules that know what an emotion is about."""

from collections.abc import Mapping, Sequence

from emotion_core.flame.character import BehaviourRule, Character
from emotion_core.flame.emotion import Emotion


def select(character: Character, emotions: Sequence[Emotion], needs: Mapping[str, float]) -> str | None:
    """The behaviour whose rule matches best; ties go to the rule with more conditions, then to the first."""
    best, score = None, (0.0, 0)
    for rule in character.behaviours:
        degree = _degree(character, rule, emotions, needs)
        own = (degree, len(rule.when) + bool(rule.event) + bool(rule.cause))
        if degree > 0 and own > score:
            best, score = rule.then, own
    return best


def _degree(
    character: Character, rule: BehaviourRule, emotions: Sequence[Emotion], needs: Mapping[str, float]
) -> float:
    about = [e for e in emotions if rule.event in ("", e.event) and rule.cause in ("", e.cause)]
    if (rule.event or rule.cause) and not about:
        return 0.0
    degrees = []
    for name, intensity in rule.when.items():
        # Hope and fear are about what may come next, so the rule's event and cause do not filter them.
        pool = emotions if name in ("hope", "fear") else about
        level = needs.get(name) or max([e.intensity for e in pool if e.name == name], default=0.0)
        degrees.append(character.intensity[intensity].membership(level))
    return min(degrees)
