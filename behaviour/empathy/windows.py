"""Reward windows: a strategy's reward is the change in valence over a few seconds after it.

A low reading tends to be followed by a higher one, whatever the buddy does. So when a strategy was due and
none was given, the same windows are measured as controls.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean

from buddy_types import Act, Control, Controls, Probe, Reward, Valence

Out = Iterator[Probe | Reward | Controls]

_ANSWER_SECONDS = 2.0  # for a Probe


@dataclass
class _Window:
    strategy: str
    seconds: float
    halfway: float
    due: float | None  # its end; once probed, when to give up on the answer; once settled, None
    probed: bool = False
    cut: bool = False
    change: float | None = None

    @property
    def running(self) -> bool:
        return self.due is not None and not self.probed


class RewardWindows:
    """Gives each strategy one Reward, and each due turn with no strategy one Controls.

    One turn's windows run at a time; earlier ones may await their reading.
    """

    def __init__(self) -> None:
        self._open: dict[int, tuple[Act, list[_Window]]] = {}

    @property
    def _windows(self) -> list[_Window]:
        return [window for _, windows in self._open.values() for window in windows]

    @property
    def deadline(self) -> float | None:
        """When a window next needs attention; None once all are settled."""
        return min((window.due for window in self._windows if window.due is not None), default=None)

    def too_young(self, now: float) -> bool:
        """Whether the running windows are under half over, so that ending them now would give no reading."""
        return any(
            any(window.running for window in windows) and now < fmean(window.halfway for window in windows)
            for _, windows in self._open.values()
        )

    def open(self, act: Act, now: float, lengths: Mapping[str, float]) -> Out:
        """Start a window for each of these strategies, and end the running ones early."""
        yield from self.cut(now)
        windows = [
            _Window(name, seconds, halfway=now + seconds / 2, due=now + seconds if act.face else None)
            for name, seconds in lengths.items()
        ]
        self._open[act.turn] = act, windows
        yield from self._results()

    def cut(self, now: float) -> Out:
        """End the running windows early: read those that are half over, and give up the others."""
        for window in self._windows:
            if window.running and window.due is not None:
                window.cut = now < window.due
                window.due = now if now >= window.halfway else None
        yield from self.advance(now)

    def advance(self, now: float) -> Out:
        """Read each window that has ended, and give up on a reading that has not come."""
        for turn, (_, windows) in self._open.items():
            ended = [window for window in windows if window.due is not None and now >= window.due]
            if not all(window.probed for window in ended):
                yield Probe(turn=turn)
            for window in ended:
                window.probed, window.due = True, None if window.probed else now + _ANSWER_SECONDS
        yield from self._results()

    def answer(self, after: Valence) -> Out:
        """Take the reading that a Probe asked for."""
        act, windows = self._open.get(after.turn, (Act(), []))
        for window in windows:
            if window.probed and window.due is not None:
                window.due, window.change = None, after.p - act.valence if after.face else None
        yield from self._results()

    def _results(self) -> Out:
        for turn, (act, windows) in list(self._open.items()):
            if all(window.due is None for window in windows):
                del self._open[turn]
                yield _reward(act, windows[0]) if act.strategy else _controls(act, windows)


def _reward(act: Act, window: _Window) -> Reward:
    return Reward(
        turn=act.turn,
        strategy=window.strategy,
        context=act.context,
        before=act.valence,
        reward=window.change,
        cut=window.cut,
        taught=window.change is not None and not act.overridden,
    )


def _controls(act: Act, windows: list[_Window]) -> Controls:
    found = (Control(strategy=one.strategy, change=one.change, window=one.seconds) for one in windows)
    return Controls(turn=act.turn, controls=tuple(found))
