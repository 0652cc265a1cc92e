"""UCB1 as in Leite et al.: one bandit for each child, whatever the context."""

import math
from dataclasses import dataclass

from behaviour.policies.policy import IndexPolicy


@dataclass
class Arm:
    """One strategy's record with one child."""

    pulls: int = 0
    total: float = 0.0


def ucb1_score(arm: Arm, pulls: int) -> float:
    """An untried strategy comes first; after that, its mean plus a bonus for being rarely tried."""
    if arm.pulls == 0:
        return math.inf
    return arm.total / arm.pulls + math.sqrt(2 * math.log(pulls) / arm.pulls)


class Ucb1(IndexPolicy):
    """Tries each strategy once, and then the one with the highest upper confidence bound."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._arms: dict[str, dict[str, Arm]] = {}

    def _scores(self, child: str, context: str) -> dict[str, float]:
        arms = self._arms.get(child, {})
        pulls = sum(arm.pulls for arm in arms.values())
        return {strategy: ucb1_score(arms.get(strategy, Arm()), pulls) for strategy in self.strategies}

    def _learn(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        arm = self._arms.setdefault(child, {}).setdefault(strategy, Arm())
        arm.pulls += 1
        arm.total += reward
