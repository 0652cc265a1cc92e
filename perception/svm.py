"""A trained support vector machine with calibrated probabilities, as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perception.arrays import Array

CLASSES = ("positive", "neutral", "negative")
NEGATIVE = 0.35  # a valence under this is negative


def valence(probabilities: Array) -> Array:
    """P(positive), with a neutral face counted as half of one, so that it sits in the middle."""
    return np.asarray(probabilities[..., 0] + probabilities[..., 1] / 2)


def pack(matrix: Array) -> tuple[Array, Array]:
    """A matrix as bytes and a scale for each column: a quarter of the size, at no cost in accuracy."""
    scale = (np.abs(matrix).max(axis=0) / 127 + 1e-12).astype(np.float32)
    return np.rint(matrix / scale).astype(np.int8), scale


@dataclass(frozen=True)
class Svm:
    """Several margins over one set of Gaussian kernels, and a softmax from margins to classes.

    An example is given as rows of variants, such as a face and its mirror image, and the kernel is their
    mean. Features are scaled so that the kernel is exp(-distance squared).
    """

    centres: Array  # centres x features
    weights: Array  # centres x margins
    bias: Array
    link: Array  # margins x classes
    offset: Array

    @cached_property
    def _lengths(self) -> Array:
        return np.asarray((self.centres**2).sum(axis=1))

    def kernels(self, examples: Array) -> Array:
        """Each example's kernel value at each centre. `examples` is examples x variants x features."""
        # One variant at a time: for a single face, BLAS is three times quicker on vectors.
        likeness = [
            np.exp(2 * (rows @ self.centres.T) - self._lengths - (rows**2).sum(axis=1, keepdims=True))
            for rows in examples.swapaxes(0, 1)
        ]
        return np.asarray(sum(likeness) / len(likeness))

    def margins(self, examples: Array) -> Array:
        """Each example's signed distances from the boundaries."""
        parts = [self.kernels(examples[i : i + 1000]) @ self.weights for i in range(0, len(examples), 1000)]
        return np.asarray(np.concatenate(parts) + self.bias)

    def calibrated(self, margins: Array) -> Array:
        """The probability of each of `CLASSES`, for each row of margins."""
        scores = margins @ self.link + self.offset
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def probabilities(self, examples: Array) -> Array:
        """The probability of each of `CLASSES`, for each example."""
        return self.calibrated(self.margins(examples))

    def arrays(self) -> dict[str, Array]:
        """What a model file holds of it."""
        centres, scale = pack(self.centres)
        rest = {
            name: getattr(self, name).astype(np.float32) for name in ("weights", "bias", "link", "offset")
        }
        return {"centres": centres, "centres_scale": scale, **rest}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Svm":
        """The reverse of `arrays`."""
        centres = arrays["centres"] * arrays["centres_scale"]
        return cls(centres, arrays["weights"], arrays["bias"], arrays["link"], arrays["offset"])
