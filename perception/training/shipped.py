"""Rebuilds the shipped models from public data."""

import dataclasses
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy import linalg, optimize

from perception.arrays import Array, save_arrays
from perception.face_model import FaceModel, Projection
from perception.head import MODELS, shipped_head
from perception.settings import FaceSettings
from perception.svm import CLASSES, NEGATIVE, Svm, pack, valence
from perception.training import public
from perception.training.card import Scores, write_card
from perception.training.fit import calibrate, fit_margins
from perception.training.pose import fit_pose
from perception.training.public import Photo

_COMPONENTS = (50, 130, 130, 130, 100)  # of each block
_SPREAD = 0.7  # the variance of all features together, which sets the kernel's width
_CENTRES, _COST = 4000, 1.0
_FALSE_ALARMS = 0.10  # the share of FER+'s held-out neutral faces that may read as negative

_ABOUT = """\
The model that Chess Buddy ships reads valence, from 0 to 1, from one picture of a face. It is an SVM with a \
Gaussian kernel on MediaPipe's landmarks and on histograms of the aligned face's edges, creases and shading. \
`chess-buddy train --shipped DATA` rebuilds it and this card.

## Data

It was trained on {fitted:,} faces of FER+ and their mirror images. The images are FER2013's (Goodfellow et \
al. 2013): **web photos with no stated licence**, 48 pixels wide, gray, and mostly of adults. The votes are \
those of FER+'s crowd raters (Barsoum et al. 2016, MIT), grouped as positive, neutral and negative.

Its probabilities are calibrated on FER+'s validation faces. The odds of neutral are then set so that \
{alarms:.0%} of the neutral faces there read as negative. FER+ names no people, so its two parts may share some.

muxspace/facial_expressions, labelled by its contributors, is another source. Nothing is fitted to it, though \
it was looked at while the features were chosen. A photo in which no face is found counts as 0.5.

Head pose is fitted to eight people of Pointing'04 (Gourier, Hall and Crowley 2004).\
"""
_LIMITS = """\
- It has not been validated on children at play: no public set shows any.
- Its negative faces are mostly strong ones. It misses many mild ones, which is why the game also counts.
"""


def _projection(faces: Sequence[Photo]) -> Projection:
    means, axes = [], []
    for n, count in enumerate(_COMPONENTS):
        rows = np.array([one.blocks[n][i % 2] for i, one in enumerate(faces)])  # every other one mirrored
        mean, size = rows.mean(axis=0), rows.shape[1]
        rows -= mean
        variances, vectors = linalg.eigh(rows.T @ rows / len(rows), subset_by_index=[size - count, size - 1])
        # Half whitened: the strongest components are light and identity, and the weakest are noise.
        scale = variances**-0.25
        scale *= np.sqrt(_SPREAD / len(_COMPONENTS) / (variances * scale**2).sum())
        stored, step = pack(vectors * scale)
        means.append(mean)
        axes.append(stored * step)
    return Projection(means, axes)


def _examples(projection: Projection, faces: Sequence[Photo]) -> Array:
    blocks = [np.concatenate([one.blocks[n] for one in faces]) for n in range(len(_COMPONENTS))]
    return projection(blocks).reshape(len(faces), 2, -1)


def _votes(faces: Sequence[Photo]) -> Array:
    counts = np.array([[float(one.row[name]) for name in CLASSES] for one in faces])
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _with_few_false_alarms(svm: Svm, neutral_margins: Array) -> Svm:
    """FER+ is rich in strong feelings, and a chess game in calm faces, so neutral's prior is set anew."""

    def shifted(odds: float) -> Svm:
        return dataclasses.replace(svm, offset=svm.offset + odds * np.eye(len(CLASSES))[1])

    def excess(odds: float) -> float:
        return (
            float(np.quantile(valence(shifted(odds).calibrated(neutral_margins)), _FALSE_ALARMS)) - NEGATIVE
        )

    return shifted(optimize.brentq(excess, -10, 10))


def scores(model: FaceModel, photos: Sequence[Photo]) -> Scores:
    """How a model reads photos that have a label; 0.5 where no face was found."""
    found = np.array([one.face is not None for one in photos])
    valences = np.full(len(photos), 0.5)
    examples = _examples(model.projection, [one for one in photos if one.face is not None])
    valences[found] = valence(model.svm.probabilities(examples))
    return Scores(valences, np.array([CLASSES.index(one.row["label"]) for one in photos]))


def rebuild(data: Path, out: Path | None, settings: FaceSettings, tell: Callable[[str], None]) -> str:
    """Write face.npz, head.npz and the card. The mean face stays, as every model's features rest on it."""
    for name in ("ferplus", "pointing04", "muxspace"):
        public.archive_path(data, name)
    out = out or MODELS
    out.mkdir(parents=True, exist_ok=True)
    tell("Fitting head pose")
    head = fit_pose(shipped_head(), list(public.photos(data, "pointing04", settings, public.in_range)))
    tell("Finding the faces of FER+, which takes about six minutes")
    faces = [one for one in public.photos(data, "ferplus", settings) if one.face is not None]
    fitted, held_out = (
        [one for one in faces if (one.row["split"] == "train") == side] for side in (True, False)
    )
    tell("Fitting the SVM")
    projection = _projection(fitted)
    svm = fit_margins(_examples(projection, fitted), _votes(fitted), _CENTRES, _COST)
    margins, votes = svm.margins(_examples(projection, held_out)), _votes(held_out)
    classes = votes.argmax(axis=1)
    model = FaceModel(
        projection, _with_few_false_alarms(calibrate(svm, margins, votes), margins[classes == 1])
    )
    model.save(out / "face.npz")
    save_arrays(out / "head.npz", "head", vars(head))
    tell("Validating")
    results = {
        "FER+ validation": Scores(valence(model.svm.calibrated(margins)), classes),
        "muxspace": scores(model, list(public.photos(data, "muxspace", settings))),
    }
    about = [_ABOUT.format(fitted=len(fitted), alarms=_FALSE_ALARMS)]
    return write_card(out / "face.md", "the shipped face model", about, results, _LIMITS)
