"""The policy of the random_empathic condition."""

from behaviour.policies.policy import Policy
from buddy_types import seeded


class Uniform(Policy):
    """Gives every available strategy the same chance, whatever came of it before."""

    def __init__(self, seed: int) -> None:
        self._rng = seeded(seed, "policy")

    def _choose(self, child: str, context: str, offered: tuple[str, ...]) -> str:
        return self._rng.choice(offered)

    def _probabilities(self, child: str, context: str, offered: tuple[str, ...]) -> dict[str, float]:
        return dict.fromkeys(offered, 1 / len(offered))

    def _learn(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        pass
