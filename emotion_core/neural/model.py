"""The architecture of van Kesteren, op den Akker, Poel and Nijholt: appraisers, normalisers, a calculator."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from emotion_core import saved
from emotion_core.checks import HUGE, known, within
from emotion_core.errors import EmotionError
from emotion_core.mood import Mood
from emotion_core.neural.calculator import Calculator
from emotion_core.neural.network import Array, Network

DECAY = "decay"
FLOOR = 0.005  # when every intensity is under this, the agent is at rest
MAX_TICKS = 2000  # after so many decay events in a row, it is at rest whatever the weights say

# From an event's information, followed by the explicit emotional state, to an emotion impulse vector.
Appraiser = Callable[[Array], Array]


@dataclass(frozen=True)
class EventChannel:
    """One event type's features, appraiser and normaliser."""

    features: tuple[str, ...]
    appraiser: Appraiser  # a Network, or any function
    normaliser: Network


@dataclass(frozen=True)
class Personality:
    """A trained system. It holds no state, so many agents can share one."""

    emotions: tuple[str, ...]
    calculator: Calculator
    events: Mapping[str, EventChannel]  # must include decay
    interval: float = 0.5  # seconds between decay events
    about: str = ""  # where its labels came from

    def __post_init__(self) -> None:
        within("interval", self.interval, 1e-3, 1e6)
        size = self.calculator.size
        if len(set(self.emotions)) != size or len(self.emotions) != size:
            raise EmotionError(f"the calculator needs {size} different emotions, not {self.emotions}")
        if DECAY not in self.events or self.events[DECAY].features:
            raise EmotionError("a personality needs the event type decay, with no features")
        for name, channel in self.events.items():
            appraiser, wanted = channel.appraiser, (len(channel.features) + size, size)
            fits = not isinstance(appraiser, Network) or appraiser.linear.shape == wanted
            if not fits or channel.normaliser.linear.shape != (size, size):
                raise EmotionError(f"the networks of {name} do not fit its features and the emotions")

    def information(self, event: str, features: Mapping[str, float]) -> Array:
        """An event's features in the order of its appraiser's inputs. Other features are ignored."""
        return feature_vector(event, self.events[known("event type", event, self.events)].features, features)

    def respond(self, state: Array, event: str, information: Array) -> Array:
        """The calculator's state after an event."""
        channel = self.events[event]
        impulse = channel.appraiser(np.concatenate([information, self.calculator.monitor(state)]))
        return self.calculator.step(state, channel.normaliser(impulse))

    def ticks(self, seconds: float) -> int:
        """The number of decay events in this time."""
        return int(seconds / self.interval + 1e-9)


def feature_vector(event: str, names: Sequence[str], features: Mapping[str, float]) -> Array:
    """The named features as an array."""
    if missing := [name for name in names if name not in features]:
        raise EmotionError(f"the event {event} needs the feature {missing[0]}")
    return np.array([within(name, features[name]) for name in names], dtype=np.float64)


class _State(msgspec.Struct, omit_defaults=True):
    implicit: list[saved.Signed]
    explicit: list[saved.Signed]
    seconds: saved.Number
    ticks: int
    mood: list[tuple[saved.Unit, saved.Unit]] = []


class NeuralAgent:
    """One agent's emotional state. It reads no clock and draws no random number."""

    def __init__(self, personality: Personality, state: str | None = None) -> None:
        """An agent at rest, or where an earlier `dumps()` left it."""
        self.personality = personality
        self.implicit: Array
        self._explicit: Array
        self.calm()
        if state is not None:
            kept = saved.load("neural state", state, _State)
            if (len(kept.implicit), len(kept.explicit)) != (len(self.implicit), len(self._explicit)):
                raise EmotionError("this state was saved with another personality")
            self.implicit, self._explicit = np.array(kept.implicit), np.array(kept.explicit)
            self._seconds = within("seconds", kept.seconds, 0)
            self._ticks = int(within("ticks", kept.ticks, 0))
            self._mood.moments = kept.mood

    @property
    def emotions(self) -> dict[str, float]:
        """The explicit emotional state."""
        return dict(zip(self.personality.emotions, self._explicit.tolist(), strict=True))

    @property
    def intensities(self) -> dict[str, float]:
        """The emotions that are above rest, strongest first."""
        ranked = sorted(self.emotions.items(), key=lambda item: -item[1])
        return {name: intensity for name, intensity in ranked if intensity >= FLOOR}

    @property
    def mood(self) -> float:
        """From -1 to 1. Only emotions with OCC's names count."""
        return self._mood.value

    def calm(self) -> None:
        """Return to the state of rest, with a neutral mood."""
        self._mood = Mood()
        self.enter(self.personality.calculator.rest())

    def enter(self, implicit: Array) -> None:
        """Set the calculator's state, and restart the decay timer."""
        if not np.all(np.isfinite(implicit)):
            raise EmotionError("an appraiser gave an impulse that is not a number")
        self.implicit = implicit
        self._explicit = self.personality.calculator.monitor(implicit)
        self._seconds, self._ticks = 0.0, 0

    def perceive(self, event: str, features: Mapping[str, float] | None = None) -> dict[str, float]:
        """Appraise an event, and give the new emotional state."""
        information = self.personality.information(event, features or {})
        self.enter(self.personality.respond(self.implicit, event, information))
        self._mood.record(self.emotions.items())
        return self.emotions

    def advance(self, seconds: float) -> None:
        """Let time pass: one decay event for each interval since the last event."""
        self._seconds += within("seconds", seconds, 0, HUGE - self._seconds)
        self._mood.advance(seconds)
        due, nothing = self.personality.ticks(self._seconds), np.zeros(0)
        while self._ticks < due and self.implicit.any():
            self._ticks += 1
            self.implicit = self.personality.respond(self.implicit, DECAY, nothing)
            # A learned network may drift, but no emotion may grow when nothing has happened.
            shown, was = self.personality.calculator.monitor(self.implicit), self._explicit
            self._explicit = np.minimum(np.maximum(shown, np.minimum(was, 0)), np.maximum(was, 0))
            if self._ticks >= MAX_TICKS or not np.abs(self._explicit).max() >= FLOOR:
                self.implicit, self._explicit = np.zeros_like(self.implicit), np.zeros_like(was)

    def dumps(self) -> str:
        """Its state, without the personality, as JSON for the constructor."""
        implicit, explicit, mood = self.implicit.tolist(), self._explicit.tolist(), self._mood.moments
        return saved.dump("neural state", _State(implicit, explicit, self._seconds, self._ticks, mood))
