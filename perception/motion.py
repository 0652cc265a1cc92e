"""The behaviours that need several frames: a fidgeting mouth, and leaning in or away."""

import math
from dataclasses import dataclass

import numpy as np

from perception.curves import ramp
from perception.history import History
from perception.signs import Signs

_LAG = 0.25  # seconds over which a movement is measured, whatever the frame rate
_FIDGET = (0.006, 0.022)  # the lips' movement in that time: from MediaPipe's jitter to clear fidgeting
_POSTURE = 4.0  # seconds that the present distance is compared with
_LEAN = 0.12  # a face this much larger scores 0.76


@dataclass(frozen=True)
class Movement:
    """How a face moves at one moment."""

    fidget: float
    lean: float
    still: bool


class Motion:
    """Compares each face with the same face a moment ago."""

    def __init__(self) -> None:
        self._lately = History(_LAG)
        self._sizes = History(_POSTURE)

    def watch(self, t: float, signs: Signs) -> Movement:
        """Take the next face."""
        size = math.log(signs.view.side)
        self._sizes.add(t, [size])
        self._lately.add(t, [signs.yaw, signs.pitch, signs.smile, *signs.lips])
        change = self._lately.change()
        turn, lips = math.hypot(*change[:2]), float(np.sqrt((change[3:] ** 2).mean()))
        jitter = 0.5 / signs.view.side  # small faces have unsteady landmarks
        # A turning head and a smile also move the lips, but do not count as fidgeting.
        fidget = (
            ramp(lips - jitter, *_FIDGET)
            * ramp(turn, 12, 4)
            * (1 - max(signs.smile, signs.smile - change[2]))
        )
        lean = math.tanh((size - self._sizes.mean()[0]) / _LEAN)
        return Movement(max(float(fidget), 0.0), lean, still=turn < 6 and lips - jitter < _FIDGET[1] / 2)
