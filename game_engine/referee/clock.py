"""The time limit of a game."""


class GameClock:
    """Counts down while the game is not paused."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds or None  # none: no limit
        self._since: float | None = None

    @property
    def ends_at(self) -> float | None:
        """When time is up, if the clock runs."""
        return None if self._left is None or self._since is None else self._since + self._left

    def left(self, now: float) -> float | None:
        """Seconds left, if there is a limit."""
        return self._left if self.ends_at is None else max(0.0, self.ends_at - now)

    def start(self, now: float) -> None:
        self._since = now

    def stop(self, now: float) -> None:
        self._left, self._since = self.left(now), None

    def reset(self, now: float, seconds: float) -> None:
        """Run on for so many seconds from now."""
        self._left, self._since = seconds, now
