"""One step of BayesAct's generative model, for many samples at once.

The slides give the new sentiments as one Gaussian in nine dimensions. Its precision is diagonal in the six
identity dimensions, so we integrate those out, draw the behaviour from a Gaussian in three, and then the
identities given the behaviour. The distribution is the same, and no 9×9 matrix is inverted.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

import numpy as np

from emotion_core.act.defaults import IMPRESSIONS
from emotion_core.act.epa import ACTOR, BEHAVIOUR, SWAP, Array
from emotion_core.act.equations import Equations
from emotion_core.act.particles import Application, Flags, Parameters, Particles

_EYE = np.eye(3)
_OWN_ROWS = np.eye(9)[:, BEHAVIOUR]  # the behaviour's rows of the target are the behaviour itself
_RIDGE = 1e-9  # keeps the matrix invertible if the equations do not determine the behaviour


def _by_role(values: Array, agent_acts: Flags) -> Array:
    """Reorder columns from (agent, client) to (actor, object), or back."""
    if agent_acts.all():
        return values.copy()
    return np.where(agent_acts[:, None], values, values[:, SWAP])


def _times(matrices: Array, vectors: Array) -> Array:
    product: Array = (matrices @ vectors[..., None])[..., 0]
    return product


@dataclass(frozen=True, eq=False)
class Dynamics:
    """How sentiments, impressions and the application's state change in one turn."""

    parameters: Parameters = field(default_factory=Parameters)
    equations: Equations = IMPRESSIONS
    application: Application = field(default_factory=Application)

    @property
    def _drift(self) -> Array:
        """The diagonal of Σf, with 0 for the behaviour, which is handled apart."""
        return np.repeat([self.parameters.beta_agent**2, 0.0, self.parameters.beta_client**2], 3)

    def expected_behaviour(self, particles: Particles, agent_acts: Flags) -> tuple[Array, Array]:
        """Mean and covariance of each sample's next behaviour, when only deflection constrains it."""
        inputs, targets = (
            _by_role(particles.transients, agent_acts),
            _by_role(particles.fundamentals, agent_acts),
        )
        inputs[:, BEHAVIOUR], targets[:, BEHAVIOUR] = targets[:, ACTOR], 0.0
        strength = 1 / (self.parameters.alpha + self._drift)
        weights = np.where(agent_acts[:, None], strength, strength[SWAP])
        for _ in range(1 if self.equations.is_linear else 5):
            slopes, offset = self.equations.linearise(inputs)
            slopes = slopes - _OWN_ROWS
            weighted = slopes.transpose(0, 2, 1) * weights[:, None, :]
            covariance = np.linalg.inv(weighted @ slopes + _RIDGE * strength.max() * _EYE)
            inputs[:, BEHAVIOUR] = mean = _times(covariance, _times(weighted, targets - offset))
        return mean, covariance

    def impressions(self, particles: Particles, behaviour: Array, agent_acts: Flags) -> Array:
        """The transients that a behaviour would leave."""
        inputs = _by_role(particles.transients, agent_acts)
        inputs[:, BEHAVIOUR] = behaviour
        return _by_role(self.equations(inputs), agent_acts)

    def step(
        self,
        particles: Particles,
        rng: np.random.Generator,
        behaviour: Array | None = None,
        action: Hashable = None,
        seen: Array | None = None,
    ) -> tuple[Particles, Array]:
        """The next samples, and for each the log likelihood of the behaviour `seen`.

        `behaviour` is the agent's, and counts in the samples where it is the agent's turn.
        """
        agent_acts = particles.agent_next
        if behaviour is not None and agent_acts.all():
            done, evidence = np.tile(behaviour, (len(particles), 1)), np.zeros(len(particles))
        else:
            done, evidence = self._draw_behaviour(particles, rng, seen)
        if behaviour is not None:
            done[agent_acts] = behaviour
            if seen is not None:
                gamma = self.parameters.gamma
                evidence[agent_acts] = -0.5 * (np.sum((seen - behaviour) ** 2) / gamma + 3 * np.log(gamma))
        transients = self.impressions(particles, done, agent_acts)
        alpha = self.parameters.alpha
        pull = self._drift / (self._drift + alpha)
        fundamentals = particles.fundamentals + pull * (transients - particles.fundamentals)
        fundamentals += np.sqrt(pull * alpha) * rng.standard_normal(fundamentals.shape)
        fundamentals[:, BEHAVIOUR] = done
        moved = Particles(fundamentals, transients, agent_acts, agent_acts, particles.state)
        moved = replace(moved, state=self.application.transition(moved, action, rng))
        return replace(moved, agent_next=self.application.next_turn(moved, rng)), evidence

    def _draw_behaviour(
        self, particles: Particles, rng: np.random.Generator, seen: Array | None
    ) -> tuple[Array, Array]:
        mean, covariance = self.expected_behaviour(particles, particles.agent_next)
        evidence = np.zeros(len(particles))
        if seen is not None:
            # Drawing from the prior and then weighting, as the slides do, wastes most samples when gamma is
            # small. Both densities are Gaussian, so the draw can take the observation into account.
            gamma, miss = self.parameters.gamma, seen - mean
            precision = np.linalg.inv(covariance + gamma * _EYE)
            scaled = _times(precision, miss)
            evidence = 0.5 * (np.linalg.slogdet(precision)[1] - (miss * scaled).sum(axis=1))
            mean, covariance = seen - gamma * scaled, gamma * covariance @ precision
        return mean + _times(np.linalg.cholesky(covariance), rng.standard_normal(mean.shape)), evidence
