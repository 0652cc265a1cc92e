"""Runs the bandit policy for one child's game."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import buddy_types as bt
from behaviour.policies import Policy
from behaviour.policies.catalogue import create_checked
from buddy_types.registry import PartFactory
from buddy_types.turns import TurnState

T = TypeVar("T")
_FALLBACK = "ucb1"


class Learner:
    """Starts from the stored rewards. If a plug-in policy fails, UCB1 is rebuilt from the same rewards."""

    def __init__(
        self, name: str, strategies: tuple[str, ...], start: bt.GameStart, factory: PartFactory
    ) -> None:
        self._name, self._strategies, self._start, self._factory = name, strategies, start, factory
        self._child, self._pulls = start.setup.child, list(start.profile.pulls)
        self._policy: Policy | None = None
        self._use(lambda policy: None)  # a pooled model is fitted now, and not during a turn

    def observe(self, turn: TurnState) -> None:
        """Take each turn before any choice on it."""
        self._use(lambda policy: policy.observe(self._child, turn))

    def choose(self, context: str, available: tuple[str, ...]) -> tuple[str, tuple[float, ...]]:
        """A strategy, and the probability that each of those available had."""

        def choose(policy: Policy) -> tuple[str, tuple[float, ...]]:
            chances = policy.probabilities(self._child, context, available)
            return policy.choose(self._child, context, available), tuple(chances[s] for s in available)

        return self._use(choose)

    def learn(self, context: str, strategy: str, reward: float, before: float) -> None:
        """Take a strategy's reward."""
        self._use(lambda policy: policy.update(self._child, context, strategy, reward, before))
        self._pulls.append(
            bt.Pull(child=self._child, context=context, strategy=strategy, reward=reward, before=before)
        )

    def _use(self, call: Callable[[Policy], T]) -> T:
        try:
            self._policy = self._policy or self._restored(self._name)
            return call(self._policy)
        except bt.PluginError as error:
            self._factory.warn(f"{error}. The policy {_FALLBACK!r} chooses for the rest of this game")
            self._policy = self._restored(_FALLBACK)
            return call(self._policy)

    def _restored(self, name: str) -> Policy:
        start = self._start
        seed = bt.seeded(start.seed, "empathy", start.turn).getrandbits(32)
        policy = create_checked(name, seed, self._strategies, self._factory)
        for pull in self._pulls:
            with suppress(bt.InputError):  # a damaged row, or a strategy that is not in this game
                policy.update(pull.child, pull.context, pull.strategy, pull.reward, pull.before)
        policy.begin_game(self._child, start.profile.games)
        return policy
