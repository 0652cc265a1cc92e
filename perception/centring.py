"""Reads valence from how a face differs from the same face at rest."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from perception.arrays import Array, load_arrays
from perception.curves import logit, ramp, sigmoid
from perception.face_model import FaceModel, load_face_model
from perception.gaze import Direction
from perception.head import MODELS
from perception.svm import NEGATIVE, Svm

# Log-odds of the negative class: at rest, which reads 0.48 as a typical neutral face does, and at NEGATIVE.
_AT_REST, _AT_THRESHOLD = logit(0.04), logit(1 - 2 * NEGATIVE)


def turn(look: Direction, usual: Direction) -> float:
    """Degrees between two lines of sight. Sideways counts half, since it changes a reading far less."""
    return math.hypot((look[0] - usual[0]) / 2, look[1] - usual[1])


@dataclass(frozen=True)
class Centring:
    """Moves a child's resting face onto the mean neutral face, and calibrates the SVM for that case.

    The tolerances are rises in the log-odds of the negative class that a calm face seldom reaches.
    """

    svm: Svm
    neutral: Array  # the mean neutral face's features
    tolerance: float  # in the resting pose
    per_degree: float  # of a turn from that pose
    widest: float

    @functools.cached_property
    def _at_neutral(self) -> tuple[float, float]:
        return self._read(np.zeros_like(self.neutral))

    def _read(self, change: Array) -> tuple[float, float]:
        """The log-odds of negative, and the share of positive in what is left."""
        positive, neutral, negative = self.svm.probabilities(np.atleast_2d(self.neutral + change)[None])[0]
        return logit(negative), float(positive / (positive + neutral + 1e-12))

    def rise(self, change: Array) -> float:
        """What a change from the resting features adds to the log-odds of negative."""
        return self._read(change)[0] - self._at_neutral[0]

    def valence(self, change: Array, degrees: float) -> float:
        """The valence of a face with this change from rest, and this turn from its resting pose."""
        (odds, glad), (usual_odds, usual_glad) = self._read(change), self._at_neutral
        tolerance = min(math.hypot(self.tolerance, self.per_degree * degrees), self.widest)
        negative = sigmoid(_AT_REST + (_AT_THRESHOLD - _AT_REST) * (odds - usual_odds) / tolerance)
        return (1 - negative) * (1 + ramp(glad, usual_glad, 1 + 1e-9)) / 2

    def arrays(self) -> dict[str, Array]:
        """What its file holds."""
        return {name: np.asarray(getattr(self, name), np.float32) for name in _STORED}


_STORED = ("neutral", "tolerance", "per_degree", "widest")


def centring_for(model: FaceModel) -> Centring:
    """The shipped calibration. A lab's own model has none, so it gets the widest tolerance throughout."""
    arrays, shipped = load_arrays(MODELS / "centring.npz", "centring"), load_face_model("")
    centring = Centring(model.svm, arrays["neutral"], *(float(arrays[name]) for name in _STORED[1:]))
    if model is shipped:
        return centring
    own, theirs = (np.concatenate(one.projection.means) for one in (model, shipped))
    size = model.svm.centres.shape[1]
    alike = size == len(centring.neutral) and np.array_equal(own, theirs)
    neutral = centring.neutral if alike else np.zeros(size, np.float32)
    return replace(centring, neutral=neutral, tolerance=centring.widest)
