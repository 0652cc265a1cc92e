"""The model of the user: which action tends to follow which two."""

from collections import Counter

import msgspec

from emotion_core.saved import Count


class Patterns(msgspec.Struct):
    """Counts of the user's actions in threes. The empty name stands for the time before the first."""

    counts: dict[str, dict[str, dict[str, Count]]] = {}
    recent: tuple[str, str] = ("", "")
    enough: Count = 3  # a context with fewer observations backs off to a shorter one

    def observe(self, action: str) -> None:
        """Count the user's next action."""
        first, second = self.recent
        following = self.counts.setdefault(first, {}).setdefault(second, {})
        following[action] = following.get(action, 0) + 1
        self.recent = (second, action)

    def restart(self) -> None:
        """Begin a new sequence, keeping the counts."""
        self.recent = ("", "")

    def predict(self) -> dict[str, float]:
        """The probability of each next action; empty while too few have been seen."""
        first, second = self.recent
        return (
            self._shares(self.counts.get(first, {}).get(second, {}))
            or self._shares(self._after(second))
            or self._shares(self._after(None))
        )

    def probability(self, action: str) -> float | None:
        """P(Z|X,Y), or else P(Z|Y), or else P(Z), by the first under which the action has been seen."""
        shares = self.predict()
        if not shares:
            return None
        return (
            shares.get(action)
            or self._shares(self._after(self.recent[1])).get(action)
            or self._shares(self._after(None)).get(action, 0.0)
        )

    def _after(self, last: str | None) -> dict[str, int]:
        total: Counter[str] = Counter()
        for by_second in self.counts.values():
            for second, following in by_second.items():
                if last is None or second == last:
                    for action, count in following.items():
                        total[action] += count
        return total

    def _shares(self, counts: dict[str, int]) -> dict[str, float]:
        total = sum(counts.values())
        return {action: count / total for action, count in counts.items()} if total >= self.enough else {}
