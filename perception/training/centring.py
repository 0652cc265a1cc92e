"""Calibrates the reading of a centred face, on pairs of photos in which one person is not upset."""

import dataclasses
import itertools
from collections.abc import Sequence

import numpy as np
from scipy import stats

from perception.arrays import Array, Points
from perception.centring import Centring, turn
from perception.face_model import FaceModel
from perception.head import Head, align
from perception.rest import GLAD
from perception.signs import line_of_sight
from perception.svm import valence
from perception.training.public import Photo
from perception.view import face_view

# The share of pairs that must stay above the threshold. The SVM was fitted to Pointing'04's people, so it
# is steadier on them than on others, and their share is stricter.
_SAME_POSE, _TURNED, _STRANGERS = 0.95, 0.975, 0.99


def _look(head: Head, face: Points, blocks: Sequence[Array]) -> tuple[float, float]:
    return line_of_sight(align(face, head.template)[0], face_view(face), head.pose(face, blocks))


def _upper_bound(values: Sequence[float], share: float) -> float:
    """A value above this share of the population, with 95% confidence (Wilks's tolerance limit)."""
    return sorted(values)[min(int(stats.binom.ppf(0.95, len(values), share)), len(values) - 1)]


def fit_centring(
    model: FaceModel, head: Head, neutral: Array, london: Sequence[Photo], poses: Sequence[Photo]
) -> Centring:
    """The tolerances. No public set that we train on has one face both neutral and upset."""
    bare = Centring(model.svm, neutral, 0.0, 0.0, 0.0)
    calm, smiling = (
        {one.row["person"]: model.projection(one.blocks) for one in london if one.row["label"] == label}
        for label in ("neutral", "smiling")
    )
    people = sorted(calm.keys() & smiling.keys())
    # A faint smile can be learned as rest, and the neutral face that follows must not read as upset.
    faint = [one for one in people if valence(model.svm.probabilities(smiling[one][None]))[0] <= GLAD]
    changes = [smiling[one] - calm[one] for one in people] + [calm[one] - smiling[one] for one in faint]
    tolerance = _upper_bound([bare.rise(change) for change in changes], _SAME_POSE)
    strangers = [bare.rise(one - other) for one, other in itertools.permutations(list(calm.values())[::4], 2)]

    seen = [
        (one.row, model.projection(one.blocks), _look(head, one.face, one.blocks))
        for one in poses
        if one.face is not None and abs(int(one.row["pan"])) <= 30
    ]
    slopes = [
        np.sqrt(max(max(bare.rise(features - rest), 0) ** 2 - tolerance**2, 0)) / max(turn(look, usual), 1)
        for (first, rest, usual), (second, features, look) in itertools.permutations(seen, 2)
        if first["person"] == second["person"] and first["tilt"] in ("0", "-15") and int(first["pan"]) == 0
    ]
    return dataclasses.replace(
        bare,
        tolerance=tolerance,
        per_degree=float(np.quantile(slopes, _TURNED)),
        widest=float(np.quantile(strangers, _STRANGERS)),
    )
