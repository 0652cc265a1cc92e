"""Short-term emotional memory: what is felt now, and which outcomes are awaited."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from emotion_core.checks import within
from emotion_core.errors import EmotionError
from emotion_core.flame.character import Character, Parameters
from emotion_core.flame.emotion import Emotion
from emotion_core.flame.filtering import inhibited
from emotion_core.mood import Mood
from emotion_core.occ import POSITIVE
from emotion_core.saved import Number, Unit

MAX_EMOTIONS = 64


class Memory(msgspec.Struct):
    """Stores intensities as of the last change, and computes their decay when they are read."""

    now: Number = 0.0
    changed: Number = 0.0
    emotions: list[Emotion] = []
    prospects: dict[str, Emotion] = {}  # each awaited event's hope or fear, as strong as when it arose
    predicted: list[str] = []  # those of them that the user's next action settles
    present: list[str] = []  # the objects of the last event
    situation: dict[str, Number] = {}
    mood: Mood = msgspec.field(default_factory=Mood)
    mood_changed: Number = 0.0
    likelihoods: dict[str, Unit] = {}  # of the goals that events have moved

    def __post_init__(self) -> None:
        within("the time", self.now, max(self.changed, self.mood_changed))
        for prospect in self.prospects.values():
            sign = {"hope": 1, "fear": -1}.get(prospect.name, 0)
            if not 0 < sign * prospect.numbers.get("desirability", 0.0) <= 1:
                raise EmotionError(f"the prospect of {prospect.event} is neither a hope nor a fear")

    def faded(self, constants: Parameters) -> list[Emotion]:
        """The emotions as they are now."""
        if self.now == self.changed:
            return list(self.emotions)
        periods = (self.now - self.changed) / constants.period
        positive, negative = constants.positive_decay**periods, constants.negative_decay**periods
        left = [(e, e.intensity * (positive if e.name in POSITIVE else negative)) for e in self.emotions]
        return [replace(e, intensity=intensity) for e, intensity in left if intensity >= constants.floor]

    def mood_now(self, constants: Parameters) -> float:
        """The mood, faded since the last event that raised an emotion."""
        return float(self.mood.value * 0.5 ** ((self.now - self.mood_changed) / constants.mood_half_life))

    def close(self, event: str) -> Emotion | None:
        """Remove any hope or fear of an event, and return it at its original intensity."""
        self.emotions = [e for e in self.emotions if e.event != event or e.name not in ("hope", "fear")]
        if event in self.predicted:
            self.predicted.remove(event)
        return self.prospects.pop(event, None)

    def weaken(self, event: str, share: float) -> None:
        """Leave this share of the hope or fear of an event that is felt now."""
        self.emotions = [
            replace(e, intensity=e.intensity * share)
            if e.event == event and e.name in ("hope", "fear")
            else e
            for e in self.emotions
        ]

    def feel(self, triggered: Iterable[Emotion], character: Character) -> list[Emotion]:
        """Mix new emotions with the old, and give those of the new that are strong enough to count."""
        constants = character.parameters
        new = [e for e in triggered if e.intensity >= constants.floor and e.name not in character.never]
        if not new:
            return new
        mixture: dict[tuple[str, str, str], Emotion] = {}
        strongest: dict[str, float] = {}
        for emotion in sorted(new + self.faded(constants), key=lambda emotion: -emotion.intensity):
            mixture.setdefault((emotion.name, emotion.event, emotion.cause), emotion)
            strongest.setdefault(emotion.name, emotion.intensity)
        losers = inhibited(strongest, self.mood.value, constants.tolerance)
        self.emotions = [e for e in mixture.values() if e.name not in losers][:MAX_EMOTIONS]
        self.changed = self.now
        return new

    def update_mood(self, emotions: list[Emotion], constants: Parameters) -> None:
        """Count one event's emotions towards the mood."""
        if emotions:
            self.mood.fade(0.5 ** ((self.now - self.mood_changed) / constants.mood_half_life))
            self.mood.window, self.mood_changed = constants.mood_window, self.now
            self.mood.record((emotion.name, emotion.intensity) for emotion in emotions)
