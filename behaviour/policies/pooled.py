"""A policy that starts each new child from what earlier children taught it."""

import math
from collections import Counter
from functools import cached_property

import numpy as np

from behaviour.policies.hierarchy import Array, Belief, Hierarchy
from behaviour.policies.policy import IndexPolicy

_PULLS_A_GAME = 6
_OPTIMISM = 1.0  # standard errors; without it, one unlucky reward can hide a strategy from all later children
_DRAWS = np.linspace(-5.0, 5.0, 41)  # of a standard normal, to integrate over the next reward
_CHANCES = np.exp(-(_DRAWS**2) / 2) / np.exp(-(_DRAWS**2) / 2).sum()


def knowledge_gradient(belief: Belief) -> Array:
    """For each strategy, how much one more of its rewards is expected to raise the best mean."""
    shifts = belief.covariance / np.sqrt(np.abs(np.diag(belief.covariance)) + belief.noise)[:, None]
    means = belief.mean[None, :, None] + shifts[:, :, None] * _DRAWS
    gains: Array = means.max(axis=1) @ _CHANCES - belief.mean.max()
    return gains


class Pooled(IndexPolicy):
    """Scores a strategy by what it earns now, plus what trying it is worth to later pulls and children."""

    pools_children = True

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._pulls_of: Counter[str] = Counter()

    @cached_property
    def _model(self) -> Hierarchy:
        return Hierarchy(self.strategies)

    def _scores(self, child: str, context: str) -> dict[str, float]:
        if not self.pulls:
            return dict.fromkeys(self.strategies, math.inf)
        belief, pulls = self._model.belief(child, context), self._pulls_of[child]
        # The horizon: the rest of a first game, or half the pulls so far for a returning child.
        later_pulls = max(_PULLS_A_GAME - 1 - pulls, pulls / 2)
        scores = belief.mean + later_pulls * knowledge_gradient(belief) + _OPTIMISM * belief.doubt
        return dict(zip(self.strategies, scores.tolist(), strict=True))

    def _learn(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        self._model.add(child, context, strategy, reward, before)
        self._pulls_of[child] += 1
