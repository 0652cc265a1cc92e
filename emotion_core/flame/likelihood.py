"""How likely each goal is to be reached, and what that leaves of a hope or a fear."""

from collections.abc import Mapping

from emotion_core.flame.character import Character, level_of

UNKNOWN = 0.5


def moved(likelihood: float, impact: float) -> float:
    """A likelihood after an impact, which takes it that share of the way to 1, or to 0."""
    return likelihood + impact * (1 - likelihood if impact > 0 else likelihood)


def outcomes(character: Character, situation: Mapping[str, float]) -> dict[str, float]:
    """The probability of each event that settles a goal whose likelihood the situation tells."""
    found = {}
    for goal, level in character.likelihoods.items():
        likelihood = level_of(level, situation, 0)
        for event, kind in character.events.items():
            if (impact := kind.impact.get(goal)) in (1, -1):
                found[event] = round(likelihood if impact == 1 else 1 - likelihood, 9)
    return found
