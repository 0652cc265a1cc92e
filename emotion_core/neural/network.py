"""A small feed-forward network: a linear map, with a layer of tanh neurons beside it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emotion_core.errors import EmotionError

Array = NDArray[np.float64]


def check_shapes(what: str, *arrays: tuple[Array, tuple[int, ...]]) -> None:
    """Refuse weights of the wrong shape, or that are not finite."""
    for array, shape in arrays:
        if array.shape != shape or not np.all(np.abs(array) < 1e12):
            raise EmotionError(f"{what} needs finite weights of shape {shape}, and has shape {array.shape}")


@dataclass(frozen=True, eq=False)
class Network:
    """y = x·linear + tanh(x·hidden + hidden_bias)·output + bias."""

    linear: Array
    bias: Array
    hidden: Array
    hidden_bias: Array
    output: Array

    def __post_init__(self) -> None:
        inputs, outputs, neurons = len(np.atleast_1d(self.linear)), self.bias.size, self.hidden_bias.size
        check_shapes(
            "a network",
            (self.linear, (inputs, outputs)),
            (self.bias, (outputs,)),
            (self.hidden, (inputs, neurons)),
            (self.hidden_bias, (neurons,)),
            (self.output, (neurons, outputs)),
        )

    @classmethod
    def scaling(cls, factors: Array) -> Network:
        """The network that multiplies each input by its own factor."""
        size = len(factors)
        return cls(np.diag(factors), np.zeros(size), np.zeros((size, 1)), np.zeros(1), np.zeros((1, size)))

    def __call__(self, x: Array) -> Array:
        """The outputs for one row of inputs, or for many."""
        y: Array = x @ self.linear + np.tanh(x @ self.hidden + self.hidden_bias) @ self.output + self.bias
        return y
