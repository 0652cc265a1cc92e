"""BayesAct as an `EmotionModel`. Named events, intensities and decay are our additions to the theory."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from emotion_core import occ
from emotion_core.act.agent import Agent, Turn
from emotion_core.act.classic import emotion
from emotion_core.act.epa import ACTOR, ActError, Array, vector
from emotion_core.checks import known, within
from emotion_core.mood import Mood

_FLOOR = 0.02  # a weaker emotion is dropped


def _checked(name: str, event: tuple[Turn, ArrayLike]) -> tuple[Turn, Array]:
    if not isinstance(event, (tuple, list)) or len(event) != 2:
        raise ActError(f"{name} must be an actor and a behaviour, such as ('client', (2, 1, 0))")
    known("actor", event[0], ("agent", "client"))
    return event[0], vector(event[1], 3, name)


class BayesAct:
    """Feels one emotion at a time: the agent's after the last behaviour, minus that after a neutral one."""

    def __init__(
        self,
        agent: Agent,
        events: Mapping[str, tuple[Turn, ArrayLike]],
        labels: Mapping[str, ArrayLike],
        half_life: float = 5.0,
    ) -> None:
        """`events` gives each event's actor and behaviour, and `labels` the EPA of some OCC emotions."""
        self.agent = agent
        self._events = {name: _checked(name, event) for name, event in events.items()}
        self._labels = {known("emotion", n, occ.EMOTIONS): vector(epa, 3, n) for n, epa in labels.items()}
        if not self._labels or not all(epa.any() for epa in self._labels.values()):
            raise ActError("at least one label is needed, and none may be (0, 0, 0)")
        self._half_life = within("half_life", half_life, 1e-6)
        self._name, self._intensity, self._mood = "", 0.0, Mood()

    @property
    def intensities(self) -> dict[str, float]:
        """The current emotion and its intensity; empty once it has faded."""
        return {self._name: self._intensity} if self._intensity >= _FLOOR else {}

    @property
    def mood(self) -> float:
        """From -1 to 1."""
        return self._mood.value

    def perceive(self, event: str, details: Mapping[str, float] | None = None) -> None:
        """Update the belief, and feel the label nearest in direction to the change. Details are ignored."""
        turn, behaviour = self._events[known("event", event, self._events)]
        change = self._emotion_after(behaviour, turn) - self._emotion_after(np.zeros(3), turn)
        (self.agent.act if turn == "agent" else self.agent.observe)(behaviour)
        along = {name: float(change @ epa) / math.hypot(*epa) for name, epa in self._labels.items()}
        self._name = max(along, key=along.__getitem__)
        self._intensity = math.tanh(max(along[self._name], 0.0) / 2)
        self._mood.record(self.intensities.items())

    def advance(self, seconds: float) -> None:
        """Fade the emotion and the mood. The belief stays as it is."""
        self._intensity *= 0.5 ** (within("seconds", seconds, 0) / self._half_life)
        self._mood.advance(seconds)

    def _emotion_after(self, behaviour: Array, turn: Turn) -> Array:
        return np.array(emotion(self.agent.identity, self.agent.foresee(behaviour, turn)[0][ACTOR]))
