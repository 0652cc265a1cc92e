"""Samples of BayesAct's state, its parameters, and the hooks for an application."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emotion_core.act.epa import ActError, Array

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

MAX_PARTICLES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """The defaults are the slides', except for `smoothing`, which is ours."""

    alpha: float = 1.0  # variance of the deflection potential: smaller is a stronger principle
    beta_agent: float = 0.01  # standard deviation of the agent's identity's drift in one step
    beta_client: float = 0.01
    initial_agent: float = 0.01  # variance of the agent's identity at the start
    initial_client: float = 0.01
    gamma: float = 1.0  # variance of the noise on an observed behaviour
    discount: float = 0.9
    particles: int = 300
    smoothing: float = 0.3  # jitter after resampling, in standard deviations of the samples

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not (isinstance(value, (int, float)) and math.isfinite(value) and 0 <= value <= MAX_PARTICLES):
                raise ActError(f"{name} must be a number from 0 to {MAX_PARTICLES}, not {value!r}")
        if min(self.alpha, self.gamma) < 1e-12:
            raise ActError("alpha and gamma must be at least 1e-12")
        if self.discount > 1 or self.smoothing > 1:
            raise ActError("discount and smoothing must be at most 1")
        if not isinstance(self.particles, int) or self.particles < 1:
            raise ActError(f"particles must be a whole number from 1, not {self.particles}")


@dataclass(frozen=True, eq=False)
class Particles:
    """One row for each sample. Nine columns are the agent's EPA, the behaviour's and the client's."""

    fundamentals: Array
    transients: Array
    agent_acted: Flags  # the latest behaviour was the agent's
    agent_next: Flags  # the next one will be
    state: Array  # the application's own

    def __len__(self) -> int:
        return len(self.fundamentals)

    @property
    def deflection(self) -> Array:
        """Each sample's deflection."""
        squares: Array = ((self.fundamentals - self.transients) ** 2).sum(axis=1)
        return squares

    def take(self, rows: Indices) -> Particles:
        """The samples in those rows."""
        return Particles(*(array[rows] for array in vars(self).values()))


class Application:
    """Subclass this to give the agent a task. Every hook takes all the samples at once.

    By itself it has no state and no reward, and the two parties take turns.
    """

    actions: Sequence[Hashable] = (None,)  # what the agent can do, apart from how it does it

    def initial(self, count: int, rng: np.random.Generator) -> Array:
        """Samples of the state at the start, one a row."""
        return np.zeros((count, 0))

    def behaviour(self, action: Hashable) -> Sequence[float] | None:
        """The EPA of an action that can be done in one way only; None if the planner is to find the way."""
        return None

    def transition(self, particles: Particles, action: Hashable, rng: np.random.Generator) -> Array:
        """The next state. `particles` has the new sentiments and impressions, and the old state."""
        return particles.state

    def next_turn(self, particles: Particles, rng: np.random.Generator) -> Flags:
        """In which samples the agent acts next. If this is random, the turn is a hidden variable."""
        return ~particles.agent_acted

    def observe(self, particles: Particles, rng: np.random.Generator) -> Indices:
        """A sampled observation for each state, as an integer. The planner branches on these."""
        return np.zeros(len(particles), dtype=np.intp)

    def likelihood(self, particles: Particles, observation: int) -> Array:
        """The probability of an observation in each state."""
        return np.ones(len(particles))

    def reward(self, particles: Particles, action: Hashable) -> Array:
        """The task's reward for having reached each state."""
        return np.zeros(len(particles))

    def default_action(self, particles: Particles, rng: np.random.Generator) -> Hashable:
        """The agent's action in the planner's roll-outs."""
        return self.actions[int(rng.integers(len(self.actions)))]
