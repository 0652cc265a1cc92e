"""Each child's resting face, learned at calm moments: a still, downturned face is thinking, not sad."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

import msgspec

from buddy_types import InputError
from perception.curves import logit, ramp, sigmoid

if TYPE_CHECKING:
    from perception.arrays import Array
    from perception.gaze import Direction
    from perception.signs import Signs

VERSION = 1

_UPSET, _GLUM, GLAD = 0.35, 0.4, 0.6  # only a face that reads from the second to the third is learned from
_LOWEST, _HIGHEST = -1.4, 0.4  # the bounds of a stored level, in log-odds of valence
_KNOWN = 20.0  # seconds of rest that establish a resting face
_ENOUGH = 45.0  # and after which it is fixed, so that a slowly sinking mood is not taken for rest
_MEMORY = 600.0  # seconds: the cap on the weight of past readings in a stored average

_USUAL_BROW, _BROW_SPREAD = 0.225, 0.025  # the mean and spread of brow height in FER+
_BROW_RAISE = (0.015, 0.065)  # the heights above rest that score 0 and 1


@dataclass
class Average:
    """A mean over time that starts at a usual value."""

    value: Annotated[float, msgspec.Meta(ge=_LOWEST, le=_HIGHEST)] = 0.0
    seconds: Annotated[float, msgspec.Meta(ge=0, le=_MEMORY)] = 0.0

    def add(self, value: float, seconds: float, doubt: float = 0.0) -> None:
        """Add a value that held for some seconds. The starting value weighs as much as `doubt` seconds."""
        value = min(max(value, _LOWEST), _HIGHEST)
        self.value += (value - self.value) * seconds / (self.seconds + seconds + doubt)
        self.seconds = min(self.seconds + seconds, _MEMORY)


@dataclass
class Centre:
    """The mean of a calm face's features, line of sight and log-odds of valence, at one sitting."""

    features: Array
    look: Direction
    odds: float
    seconds: float = 0.0

    def add(self, signs: Signs, seconds: float) -> None:
        """Add a face that held for some seconds."""
        self.seconds += seconds
        share, (yaw, pitch) = seconds / self.seconds, self.look
        self.features = self.features + share * (signs.features - self.features)
        self.look = yaw + share * (signs.look[0] - yaw), pitch + share * (signs.look[1] - pitch)
        self.odds += share * (logit(signs.valence) - self.odds)


@dataclass
class RestingFace:
    """A calm face, looking up and looking down at the board, and where its brows lie.

    The fields are stored: `up` and `down` are how the face reads, in log-odds. The centres are not, since a
    likeness of the child could be drawn from them, and they change with the light.
    """

    version: int = VERSION
    up: Average = field(default_factory=Average)
    down: Average = field(default_factory=Average)
    brow: Average = field(default_factory=lambda: Average(_USUAL_BROW))

    def __post_init__(self) -> None:
        self._centres: dict[bool, Centre] = {}  # by whether the child looks down

    @property
    def centres(self) -> list[Centre]:
        """Those that are established."""
        return [one for one in self._centres.values() if one.seconds >= _KNOWN]

    def carry_over(self, earlier: RestingFace) -> None:
        """Go on from the same child's last game at this sitting, and let this game refine it."""
        self._centres = earlier._centres
        for centre in self.centres:
            centre.seconds = _KNOWN

    def learn(self, signs: Signs, down: bool, reading: float, seconds: float) -> None:
        """Learn from a clear face at a calm moment, unless it looks upset or glad, however long that lasts.

        `reading` is its valence as reported: corrected and smoothed.
        """
        centre = self._centres.get(down)
        if reading < _UPSET and centre is not None and centre.seconds < _KNOWN:
            del self._centres[down]  # what came just before an upset face was no rest either
        # Only a child who is known for a glum resting face may teach one that strangers would call upset.
        lowest = 0.0 if sigmoid(self._level(down)) < _UPSET else _UPSET
        calm = min(reading, self.correct(signs.valence, down)) >= _GLUM and lowest <= signs.valence <= GLAD
        if not calm or seconds <= 0:
            return
        centre = self._centres.setdefault(down, Centre(signs.features, signs.look, logit(signs.valence)))
        if (before := centre.seconds) < _ENOUGH:
            centre.add(signs, seconds)
            if before < _KNOWN <= centre.seconds:
                (self.down if down else self.up).add(centre.odds, _KNOWN)

    def learn_brow(self, brow: float, seconds: float) -> None:
        """Learn from a still face's brows, unless they are raised."""
        if self.brow.seconds < 1 or brow < self.brow.value + 2 * _BROW_RAISE[0]:
            self.brow.add(max(brow, 0.0), seconds, doubt=0.2)

    def _level(self, down: bool) -> float:
        levels = (self.down, self.up) if down else (self.up, self.down)
        return next((one.value for one in levels if one.seconds >= _KNOWN), 0.0)

    def correct(self, valence: float, down: bool) -> float:
        """A valence shifted by the stored level, for a returning child who has no centre yet."""
        level = self._level(down)
        return sigmoid(logit(valence) - level) if level else valence

    def brow_raise(self, brow: float) -> float:
        """How far brows at this height are raised, 0 to 1."""
        unsure = _BROW_SPREAD * ramp(self.brow.seconds, 1.0, 0.0)  # some people's brows just lie high
        return ramp(brow - self.brow.value - unsure, *_BROW_RAISE)

    def note(self) -> str:
        """As JSON, for the child's profile."""
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_note(cls, note: str) -> RestingFace:
        """The reverse of `note`."""
        try:
            if msgspec.json.decode(note)["version"] > VERSION:
                raise InputError("the child's resting face was saved by a newer Chess Buddy")
            return msgspec.json.decode(note, type=cls)
        except (msgspec.MsgspecError, KeyError, TypeError, RecursionError):
            raise InputError("the child's saved resting face is damaged") from None
