"""Rebuilds the shipped models from public data."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy import linalg

from perception.arrays import Array, save_arrays
from perception.face_model import FaceModel, Projection
from perception.head import MODELS, shipped_head
from perception.settings import FaceSettings
from perception.svm import CLASSES, pack, valence
from perception.training import public
from perception.training.card import Scores, write_card
from perception.training.fit import calibrate, fit_margins
from perception.training.pose import fit_pose
from perception.training.public import Photo

_COMPONENTS = (50, 130, 130, 130, 100)  # of each block
_VARIANCES = (0.08, 0.2, 0.4, 0.2, 0.1)  # likewise; their sum sets the kernel's width
_CENTRES, _COST = 5000, 3.0

_ABOUT = """\
The model that Chess Buddy ships reads valence, from 0 to 1, from one picture of a face. It is an SVM with a
Gaussian kernel on MediaPipe's landmarks and on histograms of the aligned face's edges, creases and shading.
`chess-buddy train --shipped DATA` rebuilds it and this card.

## Data

It was trained on {fitted:,} faces of FER+, and their mirror images. The images are FER2013's
(Goodfellow et al. 2013): **web photos with no stated licence**, 48 pixels wide and gray. The votes are those
of FER+'s crowd raters (Barsoum et al. 2016, MIT), grouped as positive, neutral and negative.

Its probabilities are calibrated on FER+'s validation faces, with the three classes equally likely. FER+ names
no people, so its two parts may share some. Many of its neutral faces also got negative votes, and many of
them read as negative below.

muxspace/facial_expressions, labelled by its contributors, is another source. No weight or threshold is fitted
to it, but its results were seen while the features and the method were chosen, so they may be a little
high. A photo in which no face is found counts as 0.5.

Eight people of Pointing'04 (Gourier, Hall and Crowley 2004) give head pose. Their turned and lowered faces
are also trained on, model-labelled as neutral.\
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
        scale *= np.sqrt(_VARIANCES[n] / (variances * scale**2).sum())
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
    poses = [one for one in public.photos(data, "pointing04", settings, public.in_range) if one.blocks]
    head = fit_pose(shipped_head(), poses)
    tell("Finding the faces of FER+, which takes about six minutes")
    faces = [one for one in public.photos(data, "ferplus", settings) if one.face is not None]
    fitted, held_out = (
        [one for one in faces if (one.row["split"] == "train") == side] for side in (True, False)
    )
    tell("Fitting the SVM")
    projection = _projection(fitted)
    # On the web, a lowered face is mostly a sad one. Pointing'04's calm heads teach that it need not be.
    calm = np.tile([0.0, 1.0, 0.0], (len(poses), 1))
    examples, votes = _examples(projection, [*fitted, *poses]), np.concatenate([_votes(fitted), calm])
    svm = fit_margins(examples, votes, _CENTRES, _COST)
    margins, votes = svm.margins(_examples(projection, held_out)), _votes(held_out)
    classes = votes.argmax(axis=1)
    # How common each class is in FER+ says nothing of a game of chess.
    model = FaceModel(projection, calibrate(svm, margins, votes, balanced=True))
    model.save(out / "face.npz")
    save_arrays(out / "head.npz", "head", vars(head))
    tell("Validating")
    results = {
        "FER+ validation": Scores(valence(model.svm.calibrated(margins)), classes),
        "muxspace": scores(model, list(public.photos(data, "muxspace", settings))),
    }
    about = [_ABOUT.format(fitted=len(fitted))]
    return write_card(out / "face.md", "the shipped face model", about, results, _LIMITS)
