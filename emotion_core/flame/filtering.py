"""Emotional filtering: opposite emotions and urgent needs inhibit weaker states."""

from collections.abc import Collection, Mapping

from emotion_core.flame.character import Motivation
from emotion_core.flame.emotion import Emotion
from emotion_core.occ import OPPOSITE, POSITIVE

# Hope and fear are about different prospects, and so can be held together.
_RIVALS = {name: {OPPOSITE[name]} for name in POSITIVE - {"hope"}}
_RIVALS["joy"] |= {"anger", "remorse"}
_RIVALS["pride"] |= {"distress", "anger"}
_RIVALS["gratitude"] |= {"distress"}
_RIVALS["gratification"] |= {"distress"}
_RIVALS["happy_for"] |= {"resentment"}
_RIVALS["gloating"] |= {"pity"}


def inhibited(intensities: Mapping[str, float], mood: float, tolerance: float = 0.05) -> set[str]:
    """The emotions that lose to an opposite one: the weaker, or if close, the one against the mood."""
    contests = []
    for positive, good in intensities.items():
        for negative in _RIVALS.get(positive, set()) & intensities.keys():
            bad = intensities[negative]
            wins = mood > 0 if abs(good - bad) <= tolerance + 1e-9 else good > bad
            contests.append((good, positive, negative) if wins else (bad, negative, positive))
    losers: set[str] = set()
    for _, winner, loser in sorted(contests, reverse=True):
        if winner not in losers:  # an inhibited emotion cannot inhibit another
            losers.add(loser)
    return losers


def filter_by_needs(
    emotions: list[Emotion],
    motivations: Mapping[str, Motivation],
    levels: Mapping[str, float],
    threats: Collection[str],
) -> tuple[list[Emotion], dict[str, float]]:
    """The emotions that no urgent need inhibits, and the urgent needs that no present fear inhibits."""
    fear = max([e.intensity for e in emotions if e.name == "fear" and e.event in threats], default=0.0)
    needs = {}
    for name, motivation in motivations.items():
        level = levels.get(name, 0.0)
        if not level or level < motivation.urgent or (fear > level and "fear" in motivation.inhibits):
            continue
        needs[name] = level
        emotions = [
            emotion
            for emotion in emotions
            if emotion.name not in motivation.inhibits
            or (emotion.intensity > level and not (motivation.dreaded and emotion.name == "fear"))
        ]
    return emotions, needs
