"""Mood, as the balance of recent emotions."""

from collections.abc import Iterable

import msgspec

from emotion_core.occ import NEGATIVE, POSITIVE
from emotion_core.saved import Count, Unit


class Mood(msgspec.Struct):
    """The strongest positive and negative intensity of each of the last few events that raised an emotion."""

    window: Count = 5
    moments: list[tuple[Unit, Unit]] = []

    def record(self, emotions: Iterable[tuple[str, float]]) -> None:
        """Add one event's emotions, as names with intensities."""
        positive = negative = 0.0
        for name, intensity in emotions:
            if name in POSITIVE:
                positive = max(positive, intensity)
            elif name in NEGATIVE:
                negative = max(negative, intensity)
        self.moments.append((positive, negative))
        del self.moments[: -self.window]

    def advance(self, seconds: float) -> None:
        """Let time pass: the mood halves each minute."""
        self.fade(0.5 ** (seconds / 60))

    def fade(self, left: float) -> None:
        """Multiply every recorded intensity by this factor, 0 to 1."""
        self.moments = [(good * left, bad * left) for good, bad in self.moments]

    @property
    def value(self) -> float:
        """From -1 to 1. FLAME's mood is positive when this is above 0, and negative otherwise."""
        return (sum(good for good, _ in self.moments) - sum(bad for _, bad in self.moments)) / self.window
