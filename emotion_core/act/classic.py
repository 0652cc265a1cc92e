"""Classic affect control theory: two known identities, and exact impressions."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from emotion_core.act.defaults import EMOTIONS, IMPRESSIONS
from emotion_core.act.epa import ACTOR, BEHAVIOUR, OBJECT, SWAP, ActError, Array, Epa, to_epa, vector
from emotion_core.act.equations import Equations

_ROUNDS = 500


def _weights(weights: ArrayLike | None) -> Array:
    array = np.ones(9) if weights is None else vector(weights, 9, "the weights")
    if (array < 0).any():
        raise ActError("the weights of a deflection cannot be negative")
    return array


def deflection(fundamentals: ArrayLike, transients: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The weighted squared distance between nine sentiments and nine impressions."""
    gap = vector(fundamentals, 9, "the fundamentals") - vector(transients, 9, "the transients")
    return float(_weights(weights) @ gap**2)


def _solve(
    equations: Equations, inputs: Array, free: slice, target: Array, follows: Array, scale: Array
) -> Epa:
    """The three free inputs x that bring the outputs nearest to `target + follows·x`, each row scaled."""

    def cost(point: Array) -> float:
        return float(np.sum((scale * (equations(point) - target - follows @ point[free])) ** 2))

    for _ in range(_ROUNDS):
        slopes, offset = equations.linearise(inputs)
        best, _, rank, _ = np.linalg.lstsq(
            scale[:, None] * (slopes - follows), scale * (target - offset), rcond=1e-9
        )
        if rank < 3:
            raise ActError("these equations and weights leave the answer undetermined")
        if equations.is_linear:
            return to_epa(best)
        # Some cultures' equations multiply two of the unknowns. Gauss-Newton repeats the closed form.
        step = np.zeros_like(inputs)
        step[free] = best - inputs[free]
        while cost(inputs + step) > cost(inputs) and np.abs(step).max() > 1e-9:
            step /= 2
        inputs = inputs + step
        if np.abs(step).max() < 1e-8:
            break
    return to_epa(inputs[free])


def emotion(identity: ArrayLike, transient: ArrayLike, equations: Equations = EMOTIONS) -> Epa:
    """The emotion that, as a modifier of the identity, would give this impression of the person."""
    equations.require(6)
    inputs = np.concatenate([np.zeros(3), vector(identity, 3, "the identity")])
    return _solve(
        equations, inputs, ACTOR, vector(transient, 3, "the transient"), np.zeros((3, 3)), np.ones(3)
    )


def characteristic_emotion(identity: ArrayLike, equations: Equations = EMOTIONS) -> Epa:
    """What someone feels when events confirm their identity exactly."""
    return emotion(identity, identity, equations)


@dataclass(frozen=True, eq=False)
class Interaction:
    """Two people after their latest event, with the one who acts next as the actor."""

    fundamentals: Array  # actor, latest behaviour, object
    transients: Array
    equations: Equations = field(default=IMPRESSIONS, repr=False)
    weights: Array = field(default_factory=lambda: np.ones(9), repr=False)

    @classmethod
    def between(
        cls,
        actor: ArrayLike,
        other: ArrayLike,
        equations: Equations = IMPRESSIONS,
        weights: ArrayLike | None = None,
    ) -> Interaction:
        """Before any event, when impressions equal sentiments. Weights go by role, not by person."""
        equations.require(9)
        start = np.concatenate([vector(actor, 3, "the actor"), np.zeros(3), vector(other, 3, "the object")])
        return cls(start, start.copy(), equations, _weights(weights))

    @property
    def deflection(self) -> float:
        """How far the impressions are from the sentiments."""
        return deflection(self.fundamentals, self.transients, self.weights)

    def after(self, behaviour: ArrayLike) -> Interaction:
        """The actor does this to the object. The roles stay as they are."""
        fundamentals, inputs = self.fundamentals.copy(), self.transients.copy()
        fundamentals[BEHAVIOUR] = inputs[BEHAVIOUR] = vector(behaviour, 3, "the behaviour")
        return replace(self, fundamentals=fundamentals, transients=self.equations(inputs))

    def swapped(self) -> Interaction:
        """The same state, with the object as the next actor."""
        return replace(self, fundamentals=self.fundamentals[SWAP], transients=self.transients[SWAP])

    def optimal_behaviour(self) -> Epa:
        """The actor's next behaviour that deflects least, in closed form."""
        target, inputs = self.fundamentals.copy(), self.transients.copy()
        target[BEHAVIOUR], inputs[BEHAVIOUR] = 0.0, self.fundamentals[ACTOR]
        return _solve(
            self.equations, inputs, BEHAVIOUR, target, np.eye(9)[:, BEHAVIOUR], np.sqrt(self.weights)
        )

    def emotions(self, equations: Equations = EMOTIONS) -> tuple[Epa, Epa]:
        """What the actor feels, and what the object feels."""
        actor, other = (emotion(self.fundamentals[i], self.transients[i], equations) for i in (ACTOR, OBJECT))
        return actor, other
