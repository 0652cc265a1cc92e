"""BayesAct's belief: a particle filter over both identities, the turn and the application's state."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from emotion_core.act.classic import emotion
from emotion_core.act.defaults import EMOTIONS, IMPRESSIONS
from emotion_core.act.dynamics import Dynamics
from emotion_core.act.epa import ACTOR, BEHAVIOUR, OBJECT, ActError, Array, Epa, to_epa, vector
from emotion_core.act.equations import Equations
from emotion_core.act.particles import Application, Flags, Parameters, Particles

Turn = Literal["agent", "client"]


class Agent:
    """What an agent believes of itself and of a client, as their interaction goes on."""

    def __init__(
        self,
        identity: ArrayLike,
        client: ArrayLike,
        parameters: Parameters | None = None,
        *,
        equations: Equations = IMPRESSIONS,
        application: Application | None = None,
        first: Turn | None = "agent",
        seed: int = 0,
    ) -> None:
        """Each identity is one EPA, or several that are equally likely. With `first=None`, either begins."""
        equations.require(9)
        self.parameters = parameters = parameters or Parameters()
        self.application = application or Application()
        self.dynamics = Dynamics(parameters, equations, self.application)
        self._rng = rng = np.random.default_rng(abs(seed))
        count = parameters.particles
        start = np.zeros((count, 9))
        start[:, ACTOR] = self._prior(identity, parameters.initial_agent, "the agent's identity")
        start[:, OBJECT] = self._prior(client, parameters.initial_client, "the client's identity")
        agent_next = rng.random(count) < 0.5 if first is None else self._flags(first)
        state = self.application.initial(count, rng)
        self.particles = Particles(start, start.copy(), ~agent_next, agent_next, state)
        self.weights: Array = np.full(count, 1 / count)

    @property
    def identity(self) -> Epa:
        """The agent's expected identity."""
        return to_epa(self.weights @ self.particles.fundamentals[:, ACTOR])

    @property
    def client(self) -> Epa:
        """The client's expected identity."""
        return to_epa(self.weights @ self.particles.fundamentals[:, OBJECT])

    @property
    def transients(self) -> Array:
        """The expected impressions of agent, behaviour and client."""
        return self.weights @ self.particles.transients

    @property
    def deflection(self) -> float:
        """The expected deflection."""
        return float(self.weights @ self.particles.deflection)

    @property
    def agent_acted(self) -> float:
        """The probability that the latest turn was the agent's."""
        return float(self.weights @ self.particles.agent_acted)

    def emotions(self, equations: Equations = EMOTIONS) -> tuple[Epa, Epa]:
        """What the agent feels, and what it takes the client to feel."""
        transients = self.transients
        return (
            emotion(self.identity, transients[ACTOR], equations),
            emotion(self.client, transients[OBJECT], equations),
        )

    def normative_behaviour(self, turn: Turn = "agent") -> Epa:
        """The mean of π†: what the agent should do next, or what it expects of the client."""
        return to_epa(self.weights @ self.dynamics.expected_behaviour(self.particles, self._flags(turn))[0])

    def foresee(self, behaviour: ArrayLike, turn: Turn = "agent") -> tuple[Array, float]:
        """The expected transients and deflection if that party did this next. The belief stays as it is."""
        fundamentals = self.particles.fundamentals.copy()
        fundamentals[:, BEHAVIOUR] = done = vector(behaviour, 3, "the behaviour")
        transients = self.dynamics.impressions(self.particles, done, self._flags(turn))
        return self.weights @ transients, float(self.weights @ ((fundamentals - transients) ** 2).sum(axis=1))

    def act(self, behaviour: ArrayLike, action: Hashable = None, observation: int | None = None) -> None:
        """The agent has taken a turn."""
        self.update(behaviour=behaviour, action=action, observation=observation, turn="agent")

    def observe(self, seen: ArrayLike | None, observation: int | None = None) -> None:
        """The client has taken a turn, whose behaviour may have gone unseen."""
        self.update(seen=seen, observation=observation, turn="client")

    def update(
        self,
        *,
        behaviour: ArrayLike | None = None,
        action: Hashable = None,
        seen: ArrayLike | None = None,
        observation: int | None = None,
        turn: Turn | None = None,
    ) -> None:
        """One step of the filter. With no `turn`, each sample keeps its own guess of whose turn it was.

        `behaviour` and `action` are what the agent does if the turn is its own. `seen` is a noisy reading
        of whatever behaviour took place, and `observation` is the application's.
        """
        own = None if behaviour is None else vector(behaviour, 3, "the behaviour")
        reading = None if seen is None else vector(seen, 3, "the observed behaviour")
        particles, weights = self._resampled()
        if turn is not None:
            particles = replace(particles, agent_next=self._flags(turn))
        particles, evidence = self.dynamics.step(particles, self._rng, own, action, reading)
        if observation is not None:
            weights = weights * self.application.likelihood(particles, observation)
        with np.errstate(divide="ignore", invalid="ignore"):
            evidence = evidence + np.log(weights)
        if not (math.isfinite(evidence.max()) and np.isfinite(particles.transients).all()):
            raise ActError("no sample can explain that observation; the belief is left as it was")
        weights = np.exp(evidence - evidence.max())
        self.particles, self.weights = particles, weights / weights.sum()

    def _flags(self, turn: Turn) -> Flags:
        if turn not in ("agent", "client"):
            raise ActError(f"a turn is the agent's or the client's, not {turn!r}")
        return np.full(self.parameters.particles, turn == "agent")

    def _prior(self, identities: ArrayLike, variance: float, name: str) -> Array:
        rows = np.array(identities, dtype=object, ndmin=2)
        centres = np.array([vector(row.tolist(), 3, name) for row in rows])
        count = self.parameters.particles
        chosen: Array = centres[self._rng.permutation(count) % len(centres)]
        return chosen + math.sqrt(variance) * self._rng.standard_normal((count, 3))

    def _resampled(self) -> tuple[Particles, Array]:
        """The samples and weights, resampled if the effective sample size is under half."""
        count, width = len(self.weights), self.parameters.smoothing
        if 1 / (self.weights @ self.weights) >= count / 2:
            return self.particles, self.weights
        marks = (self._rng.random() + np.arange(count)) / count
        rows = np.minimum(np.searchsorted(np.cumsum(self.weights), marks), count - 1)
        particles = self.particles.take(rows)
        if width:
            # Identities barely drift, so resampled duplicates need jitter to reach values that no initial
            # sample had. Liu and West's kernel adds it, and keeps the cloud's mean and covariance.
            cloud = np.hstack([particles.fundamentals, particles.transients])
            centre = cloud.mean(axis=0)
            gaps = cloud - centre
            covariance = gaps.T @ gaps / count
            root = np.linalg.cholesky(covariance + 1e-12 * (1 + covariance.trace()) * np.eye(18))
            noise = self._rng.standard_normal(cloud.shape) @ root.T
            cloud = centre + math.sqrt(1 - width**2) * gaps + width * noise
            particles = replace(particles, fundamentals=cloud[:, :9], transients=cloud[:, 9:])
        return particles, np.full(count, 1 / count)
