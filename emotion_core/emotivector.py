"""The emotivector: a sensation from the gap between what was expected and what came."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from emotion_core import saved
from emotion_core.checks import clip, known, within

# Rows: it expected better, level or worse. Columns: the value came above, near or below that.
_TABLE = (
    ("stronger_reward", "expected_reward", "weaker_reward"),
    ("unexpected_reward", "neutral", "unexpected_punishment"),
    ("weaker_punishment", "expected_punishment", "stronger_punishment"),
)
SENSATIONS = tuple(name for row in _TABLE for name in row)

_WINDOW = 50  # observations over which the long-run figures are averaged
_LIMIT = 1e9
_Value = Annotated[float, msgspec.Meta(ge=-10 * _LIMIT, le=10 * _LIMIT)]


def _third(value: float, margin: float) -> int:
    return 0 if value > margin else 2 if value < -margin else 1


def sensation(expected_change: float, error: float, level: float = 0.05, near: float = 0.05) -> str:
    """One of the nine sensations, from the expected change and the value minus its expectation."""
    row = _third(within("expected_change", expected_change), within("level", level, 0))
    return _TABLE[row][_third(within("error", error), within("near", near, 0))]


@dataclass(frozen=True)
class Anticipation:
    """How one value compared with its expectation."""

    sensation: str  # where a higher value is a reward
    expected: float
    error: float  # the value minus the expected one

    @property
    def rival_sensation(self) -> str:
        """The sensation of someone to whom a higher value is a punishment."""
        return SENSATIONS[-1 - SENSATIONS.index(self.sensation)]


class _History(msgspec.Struct):
    seen: Annotated[int, msgspec.Meta(ge=0, le=2**53)] = 0
    usual_change: _Value = 0.0
    usual_error: _Value = 0.0
    last: _Value | None = None
    expected_change: _Value = 0.0


class Emotivector:
    """Expects a signal's next value from a moving average of its levels, or of its changes.

    `rate` is the newest value's weight in that average. A change within `margin` is no change. A value is
    near its expectation within one to three margins: wider for a signal that has been hard to predict.
    """

    def __init__(
        self,
        average: Literal["level", "change"] = "level",
        rate: float = 0.3,
        margin: float = 0.05,
        state: str | None = None,
    ) -> None:
        self._average = known("average", average, ("level", "change"))
        self._rate = within("rate", rate, 0, 1)
        self._margin = within("margin", margin, 0, _LIMIT)
        self._history = _History() if state is None else saved.load("emotivector", state, _History)

    @property
    def expected(self) -> float | None:
        """The expected next value; None before the first observation."""
        history = self._history
        return None if history.last is None else history.last + self._trend()

    def restart(self, value: float) -> None:
        """Begin a new episode at this value, expecting the change that was usual in earlier ones."""
        self._history.last = within("value", value, -_LIMIT, _LIMIT)
        self._history.expected_change = self._history.usual_change

    def observe(self, value: float) -> Anticipation:
        """Sense the next value, and learn from it."""
        value = within("value", value, -_LIMIT, _LIMIT)
        history, margin = self._history, self._margin
        if history.last is None:
            self.restart(value)
            return Anticipation("neutral", value, 0.0)
        change, trend = value - history.last, self._trend()
        error = change - trend
        near = clip(history.usual_error / 2, margin, 3 * margin)
        # A clear move against the trend is sensed as unexpected, so that a fall is never a reward.
        reversal = self._average == "change" and change * trend < 0 and abs(change) > near
        felt = Anticipation(sensation(0.0 if reversal else trend, error, margin, near), value - error, error)

        history.seen += 1
        share = 1 / min(history.seen + 10, _WINDOW)  # the 10 damps the first few values
        history.usual_change += share * (change - history.usual_change)
        history.usual_error += share * (abs(error) - history.usual_error)
        if self._average == "level":
            history.expected_change = trend + self._rate * error - change
        else:  # a change counts as at most four margins, so that one jump does not set the trend
            step = clip(change, -4 * margin, 4 * margin) if margin else change
            history.expected_change += self._rate * (step - history.expected_change)
        history.last = value
        return felt

    def dumps(self) -> str:
        """Its history as JSON, for the constructor's `state`."""
        return saved.dump("emotivector", self._history)

    def _trend(self) -> float:
        trend = self._history.expected_change
        return 0.0 if self._average == "change" and abs(trend) <= self._margin else trend
