"""Reward windows: a strategy's reward is the change in valence over a few seconds after it."""

from collections.abc import Iterator
from dataclasses import dataclass

from buddy_types import Act, Probe, Reward, Valence

_ANSWER_SECONDS = 2.0  # for a Probe


@dataclass
class _Window:
    act: Act
    halfway: float
    due: float  # its end; once probed, when to give up on the answer
    probed: bool = False
    cut: bool = False


class RewardWindows:
    """Gives each strategy exactly one Reward. One window runs at a time; others may await their reading."""

    def __init__(self) -> None:
        self._windows: dict[int, _Window] = {}

    @property
    def deadline(self) -> float | None:
        """When a window next needs attention; None once all are settled."""
        return min((window.due for window in self._windows.values()), default=None)

    def too_young(self, now: float) -> bool:
        """Whether the running window is under half over, so that ending it now would give no reward."""
        return any(not window.probed and now < window.halfway for window in self._windows.values())

    def open(self, act: Act, now: float, seconds: float) -> Iterator[Probe | Reward]:
        """Start this strategy's window, and end the running one early."""
        yield from self.cut(now)
        self._windows[act.turn] = _Window(act, halfway=now + seconds / 2, due=now + seconds)
        if not act.face:
            yield self._settle(act.turn, None)

    def cut(self, now: float) -> Iterator[Probe | Reward]:
        """End the running window early: read it if half has passed, and otherwise give no reward."""
        for turn, window in list(self._windows.items()):
            if not window.probed:
                window.cut = now < window.due
                yield self._probe(window, now) if now >= window.halfway else self._settle(turn, None)

    def advance(self, now: float) -> Iterator[Probe | Reward]:
        """Read each window that has ended, and give up on a reading that has not come."""
        for turn, window in list(self._windows.items()):
            if now >= window.due:
                yield self._settle(turn, None) if window.probed else self._probe(window, now)

    def answer(self, after: Valence) -> Iterator[Reward]:
        """Take the reading that a Probe asked for."""
        window = self._windows.get(after.turn)
        if window and window.probed:
            yield self._settle(after.turn, after.p - window.act.valence if after.face else None)

    def _probe(self, window: _Window, now: float) -> Probe:
        window.probed, window.due = True, now + _ANSWER_SECONDS
        return Probe(turn=window.act.turn)

    def _settle(self, turn: int, reward: float | None) -> Reward:
        window = self._windows.pop(turn)
        act = window.act
        return Reward(
            turn=turn,
            strategy=act.strategy or "",
            context=act.context,
            before=act.valence,
            reward=reward,
            cut=window.cut,
            taught=reward is not None and not act.overridden,
        )
