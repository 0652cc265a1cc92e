"""A policy: Thompson sampling, with a normal belief about each strategy's mean reward for each child."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated

from msgspec import Meta

from buddy_types import STRATEGIES

_QUANTILES = [(step + 0.5) / 100 for step in range(100)]


class Thompson:
    @dataclass(frozen=True)
    class Settings:
        noise: Annotated[float, Meta(gt=0, description="The standard deviation of one reward.")] = 0.2

    def __init__(self, seed: int, settings: Settings) -> None:
        self.pulls = 0
        self._rng, self._noise = random.Random(seed), settings.noise
        self._rewards: dict[tuple[str, str], list[float]] = defaultdict(list)

    def _belief(self, child: str, strategy: str) -> NormalDist:
        """The prior counts as one reward of 0."""
        rewards = [0.0, *self._rewards[child, strategy]]
        return NormalDist(sum(rewards) / len(rewards), self._noise / math.sqrt(len(rewards)))

    def probabilities(
        self, child: str, context: str, available: Iterable[str] = STRATEGIES
    ) -> dict[str, float]:
        """Each strategy's chance of being the best."""
        beliefs = {strategy: self._belief(child, strategy) for strategy in available}
        wins = {
            strategy: sum(
                math.prod(other.cdf(draw) for other in beliefs.values() if other is not own)
                for draw in map(own.inv_cdf, _QUANTILES)
            )
            for strategy, own in beliefs.items()
        }
        return {strategy: won / sum(wins.values()) for strategy, won in wins.items()}

    def choose(self, child: str, context: str, available: Iterable[str] = STRATEGIES) -> str:
        """Drawn by those chances, so that a recording holds the true ones for off-policy estimates."""
        chances = self.probabilities(child, context, available)
        return self._rng.choices(list(chances), list(chances.values()))[0]

    def update(self, child: str, context: str, strategy: str, reward: float, before: float = 0.3) -> None:
        self._rewards[child, strategy].append(reward)
        self.pulls += 1
