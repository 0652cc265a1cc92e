"""What all policies share: the public methods, and the checks on their arguments."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from numbers import Real

from buddy_types import STRATEGIES, InputError
from buddy_types.turns import TurnState

CONTEXTS = ("setback", "behind")
MAX_MAGNITUDE = 1e3  # a real reward is within 1; a simulator's noise may overshoot


class Policy(ABC):
    """Serves every child, and keeps what it learns in memory."""

    pulls: int = 0  # updates so far, for all children
    strategies: tuple[str, ...] = STRATEGIES  # all that it chooses among; `create` sets them
    pools_children = False  # it is also told of other children's stored rewards, without their names

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def begin_game(self, child: str, games: int) -> None:
        """Get ready for a child who has played so many games, once their stored rewards are learned."""
        # Unrewarded choices are not stored, so every short game would otherwise open with the same strategy.
        for _ in range(games % len(self.strategies)):
            self.choose(child, "setback")
        self.probabilities(child, "setback")

    def observe(self, child: str, turn: TurnState) -> None:  # noqa: B027
        """Take each move of the child's in a game, before any choice on it. A bandit needs only rewards."""

    def choose(self, child: str, context: str, available: Iterable[str] | None = None) -> str:
        """The strategy to use now, from those available; by default, from all."""
        _check("context", context, CONTEXTS)
        return self._choose(child, context, self._offered(available))

    def probabilities(
        self, child: str, context: str, available: Iterable[str] | None = None
    ) -> dict[str, float]:
        """The chance that the next `choose` gives each available strategy. Asking changes nothing."""
        _check("context", context, CONTEXTS)
        return self._probabilities(child, context, self._offered(available))

    def update(self, child: str, context: str, strategy: str, reward: float, before: float = 0.3) -> None:
        """Learn from the reward of a strategy that was used at the valence `before`."""
        _check("context", context, CONTEXTS)
        _check("strategy", strategy, self.strategies)
        self._learn(child, context, strategy, _number("reward", reward), _number("before", before))
        self.pulls += 1

    def _offered(self, available: Iterable[str] | None) -> tuple[str, ...]:
        """The available strategies in a fixed order, so that every process makes the same choice."""
        if available is None:
            return self.strategies
        names = [available] if isinstance(available, str) else list(available)
        for name in names:
            _check("strategy", name, self.strategies)
        if not names:
            raise InputError("no strategy is available to choose from")
        return tuple(strategy for strategy in self.strategies if strategy in names)

    @abstractmethod
    def _choose(self, child: str, context: str, offered: tuple[str, ...]) -> str: ...

    @abstractmethod
    def _probabilities(self, child: str, context: str, offered: tuple[str, ...]) -> dict[str, float]: ...

    @abstractmethod
    def _learn(self, child: str, context: str, strategy: str, reward: float, before: float) -> None: ...


class IndexPolicy(Policy):
    """Takes the strategy with the highest score. Strategies that it has no reward for take turns."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._rotations: dict[str, list[str]] = {}  # for each child, the least recently chosen first

    @abstractmethod
    def _scores(self, child: str, context: str) -> dict[str, float]:
        """Infinite for a strategy that must be tried."""

    def _best(self, child: str, context: str, offered: tuple[str, ...]) -> str:
        scores = self._scores(child, context)
        best = max(offered, key=scores.__getitem__)
        if scores[best] == float("inf"):
            return next(
                s
                for s in self._rotations.get(child, self.strategies)
                if s in offered and scores[s] == scores[best]
            )
        return best

    def _choose(self, child: str, context: str, offered: tuple[str, ...]) -> str:
        best = self._best(child, context, offered)
        rotation = self._rotations.setdefault(child, list(self.strategies))
        rotation.remove(best)
        rotation.append(best)
        return best

    def _probabilities(self, child: str, context: str, offered: tuple[str, ...]) -> dict[str, float]:
        best = self._best(child, context, offered)
        return {strategy: float(strategy == best) for strategy in offered}


def _check(what: str, word: str, known: tuple[str, ...]) -> None:
    if word not in known:
        raise InputError(f"unknown {what} {word!r}: choose from {', '.join(known)}")


def _number(what: str, value: object) -> float:
    if not isinstance(value, (float, Real)) or not abs(float(value)) <= MAX_MAGNITUDE:
        raise InputError(f"{what} must be a finite number within ±{MAX_MAGNITUDE:g}, not {value!r}")
    return float(value)
