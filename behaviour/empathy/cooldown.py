"""The cool-down between two strategies, which keeps the buddy from nagging."""

import math

_MAX_FACTOR = 4  # times the setting


class Cooldown:
    """Counted in the child's moves. While the child keeps feeling bad it doubles, up to a limit."""

    def __init__(self, moves: int) -> None:
        self.was_low = False  # the child felt bad at their last move
        self._moves = moves
        self._quiet = math.inf  # moves since the last strategy
        self._struggle = 0  # strategies not prompted by a new mistake, since the child last felt fine

    def is_on(self, fresh: bool) -> bool:
        """Whether it is too soon for another strategy. A `fresh` mistake gets the shortest cool-down."""
        return bool(self._quiet < self._moves * (1 if fresh else min(2**self._struggle, _MAX_FACTOR)))

    def count_move(self, low: bool, helped: bool, fresh: bool) -> None:
        """Count a move: whether the child felt bad, a strategy followed, and it was a new mistake."""
        self.was_low = low
        self._quiet = 0 if helped else self._quiet + 1
        self._struggle = self._struggle + (helped and not fresh) if low else 0
