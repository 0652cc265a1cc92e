"""The emotional state calculator, in its linear form and as an Elman network with a monitor."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from emotion_core.checks import within
from emotion_core.neural.network import Array, check_shapes

_RIDGE = 1e-3  # regularises an inverted impulse towards the guess


@dataclass(frozen=True)
class LinearCalculator:
    """The new state is `retention` times the old, plus the impulse, kept from `low` to 1."""

    size: int
    low: float = 0.0  # -1 for a two-sided type, as joy/distress is in the paper's prototype
    retention: float = 1.0

    def __post_init__(self) -> None:
        within("size", self.size, 1, 256)
        within("low", self.low, -1, 0)
        within("retention", self.retention, 0, 1)

    def rest(self) -> Array:
        """The state with no emotion."""
        return np.zeros(self.size)

    def step(self, state: Array, impulse: Array) -> Array:
        """The state after a normalised impulse."""
        return np.minimum(np.maximum(self.retention * state + impulse, self.low), 1.0)

    def monitor(self, state: Array) -> Array:
        """Each emotion's intensity."""
        return state

    def invert(self, state: Array, target: Array, guess: Array) -> Array:
        """The impulse that gives the target; where many do, the one nearest to the guess."""
        exact = target - self.retention * state
        beyond = ((target <= self.low) & (guess < exact)) | ((target >= 1) & (guess > exact))
        return np.where(beyond, guess, exact)


@dataclass(frozen=True, eq=False)
class ElmanCalculator:
    """The implicit state is tanh(impulse·inputs + state·context), and the monitor reads emotions from it.

    It has no biases, so that with no impulse the state of rest stays at rest.
    """

    inputs: Array
    context: Array
    readout: Array
    low: float = 0.0

    def __post_init__(self) -> None:
        within("low", self.low, -1, 0)
        neurons = len(np.atleast_1d(self.context))
        check_shapes(
            "an Elman network",
            (self.inputs, (self.size, neurons)),
            (self.context, (neurons, neurons)),
            (self.readout, (neurons, self.size)),
        )

    @property
    def size(self) -> int:
        """The number of emotion types."""
        return len(np.atleast_1d(self.inputs))

    def rest(self) -> Array:
        """The state with no emotion."""
        return np.zeros(len(self.context))

    def step(self, state: Array, impulse: Array) -> Array:
        """The implicit state after a normalised impulse."""
        following: Array = np.tanh(impulse @ self.inputs + state @ self.context)
        return following

    def monitor(self, state: Array) -> Array:
        """Each emotion's intensity."""
        return np.minimum(np.maximum(state @ self.readout, self.low), 1.0)

    def invert(self, state: Array, target: Array, guess: Array) -> Array:
        """The impulse that best explains the target, improved from the guess by Gauss-Newton steps."""
        impulse = target - state @ self.readout
        ridge = _RIDGE * np.eye(self.size)
        for _ in range(4):
            following = self.step(state, impulse)
            slope = (self.inputs * (1 - following**2)) @ self.readout
            pull = slope @ (target - following @ self.readout) + _RIDGE * (guess - impulse)
            impulse = impulse + np.clip(np.linalg.solve(slope @ slope.T + ridge, pull), -0.5, 0.5)
        return impulse


Calculator = LinearCalculator | ElmanCalculator
