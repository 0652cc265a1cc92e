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
from perception.training.centring import fit_centring
from perception.training.fit import calibrate, fit_margins
from perception.training.pose import fit_pose
from perception.training.public import Photo

_COMPONENTS = (50, 100, 130, 100, 60, 130, 110, 110)  # of each block
_VARIANCES = (0.07, 0.05, 0.14, 0.09, 0.03, 0.12, 0.08, 0.08)  # per block; the sum sets the kernel's width
_CENTRES = 4500
_PLAINLY = 0.8  # the share of raters who call a face neutral, for it to count in the mean neutral face
_COSTS = (0.7, 6.0, 6.0)  # of each class: a smoother margin finds faint smiles better

_ABOUT = """\
The model that Chess Buddy ships reads valence, from 0 to 1, from one picture of a face. It is an SVM with a
Gaussian kernel on MediaPipe's landmarks and on histograms of the aligned face's edges, creases and shading.
`chess-buddy train --shipped DATA` rebuilds it and this card.

## Data

It was trained on {fitted:,} faces of FER+, each averaged with its mirror image. The images are FER2013's
(Goodfellow et al. 2013): **web photos with no stated licence**, 48 pixels wide and gray. The votes are those
of FER+'s crowd raters (Barsoum et al. 2016, MIT), grouped as positive, neutral and negative.

Its probabilities are calibrated on FER+'s validation faces, with the three classes equally likely. FER+ names
no people, so its two parts may share some. Many of its neutral faces also got negative votes, and many of
them read as negative below.

muxspace/facial_expressions, labelled by its contributors, is another source. No weight or threshold is fitted
to it, but its results were seen while the features and the method were chosen, so they may be a little
high. On photos of the same source that were never seen, positive against negative gave an AUC of 0.958. Many
of its negative photos show the same few people. A photo in which no face is found counts as 0.5.

Eight people of Pointing'04 (Gourier, Hall and Crowley 2004) give head pose. Their turned and lowered faces
are also trained on, model-labelled as neutral.

The results below are for a stranger's face. For a face centred on its own resting face, `centring.npz` holds
a second calibration, from Pointing'04 and the London set (DeBruine and Jones 2017, CC BY 4.0). Its figures
are in `docs/perception.md`.\
"""
_LIMITS = """\
- It has not been validated on children at play: no public set shows any.
- Its negative faces are mostly strong ones. It misses many mild ones, which is why the game also counts.
"""


def _projection(faces: Sequence[Photo]) -> Projection:
    means, axes = [], []
    for n, count in enumerate(_COMPONENTS):
        # What differs between a face's two sides is mostly light and pose.
        rows = np.array([one.blocks[n].mean(axis=0) for one in faces])
        mean, size = rows.mean(axis=0), rows.shape[1]
        rows -= mean
        variances, vectors = linalg.eigh(rows.T @ rows / len(rows), subset_by_index=[size - count, size - 1])
        # Slightly whitened: the strongest components are light and identity, and the weakest are noise.
        scale = variances**-0.1
        scale *= np.sqrt(_VARIANCES[n] / (variances * scale**2).sum())
        stored, step = pack(vectors * scale)
        means.append(mean)
        axes.append(stored * step)
    return Projection(means, axes, symmetric=True)


def _examples(projection: Projection, faces: Sequence[Photo]) -> Array:
    return np.array([projection(one.blocks) for one in faces])


def _votes(faces: Sequence[Photo]) -> Array:
    counts = np.array([[float(one.row[name]) for name in CLASSES] for one in faces])
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _targets(votes: Array) -> Array:
    """The shares to learn. Those of neutral and negative are sharpened, so a stray vote counts for little."""
    targets = votes**2 / (votes**2).sum(axis=1, keepdims=True)
    targets[:, CLASSES.index("positive")] = votes[:, CLASSES.index("positive")]  # keeps faint smiles
    return np.asarray(targets)


def scores(model: FaceModel, photos: Sequence[Photo]) -> Scores:
    """How a model reads photos that have a label; 0.5 where no face was found."""
    found = np.array([one.face is not None for one in photos])
    valences = np.full(len(photos), 0.5)
    examples = _examples(model.projection, [one for one in photos if one.face is not None])
    valences[found] = valence(model.svm.probabilities(examples))
    return Scores(valences, np.array([CLASSES.index(one.row["label"]) for one in photos]))


def rebuild(data: Path, out: Path | None, settings: FaceSettings, tell: Callable[[str], None]) -> str:
    """Write the three models and the card. The mean face is kept, since all models' features use it."""
    for name in ("ferplus", "pointing04", "london", "muxspace"):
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
    # Smiles are easy, so they count for less: the hard boundary is between neutral and negative.
    importance = 1.3 - votes[:, CLASSES.index("positive")]
    svm = fit_margins(examples, _targets(votes), _CENTRES, _COSTS, importance=importance / importance.mean())
    margins, votes = svm.margins(_examples(projection, held_out)), _votes(held_out)
    classes = votes.argmax(axis=1)
    # How common each class is in FER+ says nothing of a game of chess.
    model = FaceModel(projection, calibrate(svm, margins, votes, balanced=True))
    model.save(out / "face.npz")
    save_arrays(out / "head.npz", "head", vars(head))
    tell("Calibrating for a resting face")
    neutral = _examples(projection, held_out)[votes[:, CLASSES.index("neutral")] >= _PLAINLY].mean(
        axis=(0, 1)
    )
    london = [one for one in public.photos(data, "london", settings) if one.blocks]
    save_arrays(out / "centring.npz", "centring", fit_centring(model, head, neutral, london, poses).arrays())
    tell("Validating")
    results = {
        "FER+ validation": Scores(valence(model.svm.calibrated(margins)), classes),
        "muxspace": scores(model, list(public.photos(data, "muxspace", settings))),
    }
    about = [_ABOUT.format(fitted=len(fitted))]
    return write_card(out / "face.md", "the shipped face model", about, results, _LIMITS)
