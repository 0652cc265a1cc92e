"""Recent values by time, so that what is computed from them does not depend on the frame rate."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from perception.arrays import Array

GAP = 1.5  # seconds without a value after which the earlier ones say nothing about the present


class History:
    """The last few seconds of some quantities."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque()
        self._values: deque[Array] = deque()

    def add(self, t: float, values: Sequence[float] | Array) -> None:
        """Note the values at a later time."""
        if self._times and not 0 < t - self._times[-1] <= GAP:
            self._times.clear()
            self._values.clear()
        self._times.append(t)
        self._values.append(np.asarray(values, float))
        while len(self._times) > 2 and self._times[1] <= t - self._seconds:
            self._times.popleft()
            self._values.popleft()

    def mean(self) -> Array:
        """The average over the window, with each value weighted by the time that is nearest to it."""
        if len(self._times) == 1:
            return self._values[0]
        times = np.array(self._times)
        edges = np.concatenate([times[:1], (times[1:] + times[:-1]) / 2, times[-1:]])
        spans = np.diff(np.maximum(edges, times[-1] - self._seconds))
        return np.asarray(spans @ np.array(self._values) / spans.sum())

    def change(self) -> Array:
        """The present values minus those at the window's start."""
        start = self._times[-1] - self._seconds
        if start <= self._times[0]:
            return self._values[-1] - self._values[0]
        share = (start - self._times[0]) / (self._times[1] - self._times[0])
        return np.asarray(self._values[-1] - (1 - share) * self._values[0] - share * self._values[1])
