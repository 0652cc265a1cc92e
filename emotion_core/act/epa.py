"""Sentiments in evaluation, potency and activity."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emotion_core.errors import EmotionError

Array = NDArray[np.float64]

SCALE = 4.3  # ratings run from minus to plus this; computed impressions may pass it
_LARGEST = 1e6

# Nine numbers are the actor's EPA, the behaviour's and the object's. SWAP exchanges the two parties.
ACTOR, BEHAVIOUR, OBJECT = slice(0, 3), slice(3, 6), slice(6, 9)
SWAP = np.array([6, 7, 8, 3, 4, 5, 0, 1, 2])


class ActError(EmotionError):
    """A sentiment, parameter, dictionary or set of equations that cannot be used."""


class Epa(NamedTuple):
    """How good, how powerful and how lively something seems."""

    evaluation: float
    potency: float
    activity: float


def vector(values: ArrayLike, size: int, name: str) -> Array:
    """The values as a new array, if they are `size` finite numbers."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise ActError(f"{name} must be {size} numbers, not {values!r}") from None
    if array.shape != (size,) or not (np.abs(array) < _LARGEST).all():
        raise ActError(f"{name} must be {size} finite numbers of a sensible size, not {values!r}")
    return array


def to_epa(array: Array) -> Epa:
    """An array of three numbers as an `Epa`."""
    return Epa(*array.tolist())
