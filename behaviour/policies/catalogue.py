"""The policies by name."""

import math
from collections.abc import Sequence
from typing import Any

from behaviour.policies.policy import Policy
from buddy_types import STRATEGIES, InputError, registry
from buddy_types.registry import Part, PartFactory
from buddy_types.turns import TurnState

POLICIES = tuple(registry.POLICIES.built_in)


def create(
    name: str, seed: int = 0, strategies: Sequence[str] = STRATEGIES, factory: PartFactory | None = None
) -> Policy:
    """A new policy, built in or a plug-in's, that knows no child yet and chooses among these strategies."""
    policy: Policy = (factory or PartFactory()).create(registry.POLICIES[name], seed=seed)
    if isinstance(policy, Policy):
        policy.strategies = tuple(strategies)
    return policy


def create_checked(
    name: str, seed: int = 0, strategies: Sequence[str] = STRATEGIES, factory: PartFactory | None = None
) -> Policy:
    """The same, but a plug-in that raises or gives a wrong answer raises `PluginError`."""
    part, policy = registry.POLICIES[name], create(name, seed, strategies, factory)
    return _Checked(part, policy, tuple(strategies)) if part.packages else policy


def pools_children(name: str) -> bool:
    """Whether a policy is also given other children's rewards."""
    return bool(registry.POLICIES[name].attribute("pools_children", False))


class _Checked(Policy):
    def __init__(self, part: Part, policy: Any, strategies: tuple[str, ...]) -> None:
        self._part, self._policy, self.strategies = part, policy, strategies

    def begin_game(self, child: str, games: int) -> None:
        if isinstance(self._policy, Policy):
            with self._part.guard():
                self._policy.begin_game(child, games)

    def observe(self, child: str, turn: TurnState) -> None:
        if isinstance(self._policy, Policy):
            with self._part.guard():
                self._policy.observe(child, turn)

    def _choose(self, child: str, context: str, offered: tuple[str, ...]) -> str:
        with self._part.guard():
            choice = self._policy.choose(child, context, available=offered)
            if choice not in offered:
                raise InputError(f"it chose {choice!r}, and was offered {', '.join(offered)}")
        return str(choice)

    def _probabilities(self, child: str, context: str, offered: tuple[str, ...]) -> dict[str, float]:
        with self._part.guard():
            answer = self._policy.probabilities(child, context, available=offered)
            chances = {strategy: float(answer.get(strategy, 0.0)) for strategy in offered}
            if min(chances.values()) < 0 or not math.isclose(sum(chances.values()), 1, abs_tol=0.01):
                raise InputError(f"its probabilities must be from 0 and add up to 1, not {chances}")
        return chances

    def _learn(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        with self._part.guard():
            self._policy.update(child, context, strategy, reward, before=before)
