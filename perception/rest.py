"""Each child's resting face, learned as they play: a still, downturned face is thinking, not sad."""

from dataclasses import dataclass, field
from typing import Annotated

import msgspec

from buddy_types import InputError
from perception.curves import logit, ramp, sigmoid

VERSION = 1

# All in log-odds of valence.
_LOWEST, _HIGHEST = -1.4, 0.4  # no resting face reads under 0.2 or over 0.6
_DRIFT = 0.35  # once the resting face is known, a face further below it than this is not learned from
_KNOWN = 20.0  # seconds of rest after which the resting face counts as known
_MEMORY = 600.0  # seconds: the cap on the weight of past readings in the average

_USUAL_BROW, _BROW_SPREAD = 0.225, 0.025  # the mean and spread of brow height in FER+
_BROW_RAISE = (0.015, 0.065)  # the heights above rest that score 0 and 1


@dataclass
class Average:
    """A mean over time that starts at a usual value."""

    value: Annotated[float, msgspec.Meta(ge=_LOWEST, le=_HIGHEST)] = 0.0
    seconds: Annotated[float, msgspec.Meta(ge=0, le=_MEMORY)] = 0.0

    def add(self, value: float, seconds: float, doubt: float) -> None:
        """Add a value that held for some seconds. The starting value weighs as much as `doubt` seconds."""
        self.value += (value - self.value) * seconds / (self.seconds + seconds + doubt)
        self.seconds = min(self.seconds + seconds, _MEMORY)


@dataclass
class RestingFace:
    """How a calm face reads when it looks up and when it looks down at the board, and where its brows lie."""

    version: int = VERSION
    up: Average = field(default_factory=Average)
    down: Average = field(default_factory=Average)
    brow: Average = field(default_factory=lambda: Average(_USUAL_BROW))

    def __post_init__(self) -> None:
        # `_DRIFT` is measured from the game's first estimate, so a slowly sinking mood is not taken for rest.
        self._anchors: dict[bool, float] = {}

    def learn(self, valence: float, brow: float, down: bool, seconds: float) -> None:
        """Learn from a still, clear face, unless it looks upset or glad, however long that lasts."""
        odds, average = logit(valence), self.down if down else self.up
        if average.seconds >= _KNOWN:
            self._anchors.setdefault(down, average.value)
        known = self._anchors.get(down, self._anchors.get(not down))
        # A lowered face may read lower than the same face does when raised, but only so much.
        reach = _DRIFT if down in self._anchors or not down else 2 * _DRIFT
        if _LOWEST <= odds <= _HIGHEST and (known is None or odds >= known - reach):
            average.add(odds, seconds, doubt=3.0)
        if self.brow.seconds < 1 or brow < self.brow.value + 2 * _BROW_RAISE[0]:
            self.brow.add(min(max(brow, 0.0), _HIGHEST), seconds, doubt=0.2)

    def correct(self, valence: float, down: bool) -> float:
        """A valence as it is for this child: their resting face reads 0.5."""
        own, other = (self.down, self.up) if down else (self.up, self.down)
        borrowed = ramp(own.seconds, 5.0, 0.0) * ramp(other.seconds, 0.0, _KNOWN)
        rest = own.value + borrowed * (other.value - own.value)
        return sigmoid(logit(valence) - rest) if rest else valence

    def brow_raise(self, brow: float) -> float:
        """How far brows at this height are raised, 0 to 1."""
        unsure = _BROW_SPREAD * ramp(self.brow.seconds, 1.0, 0.0)  # some people's brows just lie high
        return ramp(brow - self.brow.value - unsure, *_BROW_RAISE)

    def note(self) -> str:
        """As JSON, for the child's profile."""
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_note(cls, note: str) -> "RestingFace":
        """The reverse of `note`."""
        try:
            if msgspec.json.decode(note)["version"] > VERSION:
                raise InputError("the child's resting face was saved by a newer Chess Buddy")
            return msgspec.json.decode(note, type=cls)
        except (msgspec.MsgspecError, KeyError, TypeError, RecursionError):
            raise InputError("the child's saved resting face is damaged") from None
