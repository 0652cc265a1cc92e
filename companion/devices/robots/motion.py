"""Eased motion within a body's limits."""

import copy
import math
from collections import deque
from collections.abc import Iterator, Sequence

from companion.devices.robots.body import Body
from companion.devices.robots.intent import Intent

STEP = 0.02  # seconds
EASING_STEPS = 6


class Motion:
    """Moves the joints a step at a time.

    Each joint chases its target at no more than its speed limit, and the output is the mean of the last
    few steps. Averaging stays within the position and speed limits, and smooths each start, stop or turn.
    """

    def __init__(self, body: Body, positions: Sequence[float]) -> None:
        self.positions = list(positions)
        self.is_still = False
        self._joints = list(body.joints.values())
        self._recent = deque([list(positions)] * EASING_STEPS, maxlen=EASING_STEPS)

    def step(self, intent: Intent, t: float) -> list[float]:
        """The positions one step on, at time `t`."""
        sources, chased = intent.sources(t), []
        for joint, position in zip(self._joints, self._recent[-1], strict=True):
            target, reach = joint.target(sources), joint.speed * STEP
            chased.append(min(max(target, position - reach), position + reach))
        self._recent.append(chased)
        self.is_still = t >= intent.ends and all(earlier == chased for earlier in self._recent)
        # Clamp each mean to the range of its samples, against rounding errors.
        self.positions = [
            min(max(math.fsum(steps) / EASING_STEPS, min(steps)), max(steps))
            for steps in zip(*self._recent, strict=True)
        ]
        return self.positions

    def preview(self, intent: Intent, t: float) -> Iterator[list[float]]:
        """The positions at each step after `t`, until all is still."""
        future = copy.copy(self)
        future._recent = self._recent.copy()
        while True:
            t += STEP
            yield future.step(intent, t)
            if future.is_still:
                return
