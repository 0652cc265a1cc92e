"""The rest between two strategies, which keeps the buddy from nagging."""

import math

_LONGEST_REST = 4  # times the setting


class Cooldown:
    """Counts in the child's moves. In a long struggle each rest is twice the last, up to a limit."""

    def __init__(self, moves: int) -> None:
        self.was_low = False  # the child felt bad at their last move
        self._moves = moves
        self._quiet = math.inf  # moves since the last strategy
        self._struggle = 0  # strategies that followed no fresh slip, since the child last felt fine

    def is_on(self, fresh: bool) -> bool:
        """Whether it is too soon for another strategy. A `fresh` slip needs only the shortest rest."""
        return bool(self._quiet < self._moves * (1 if fresh else min(2**self._struggle, _LONGEST_REST)))

    def count_move(self, low: bool, helped: bool, fresh: bool) -> None:
        """Take a move: whether the child felt bad, whether a strategy followed, and whether it was a slip."""
        self.was_low = low
        self._quiet = 0 if helped else self._quiet + 1
        self._struggle = self._struggle + (helped and not fresh) if low else 0
