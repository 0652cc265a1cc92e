"""Fits head pose to Pointing'04."""

import dataclasses
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge

from perception.appearance import BLOCK_SIZES
from perception.arrays import Array
from perception.head import Head
from perception.training.public import Photo

_PENALTY = 1.5


def _terms(head: Head, photos: Sequence[Photo]) -> tuple[Array, Array, Array]:
    found = [(head.pose_terms(one.face, one.blocks), one.row) for one in photos if one.face is not None]
    # The set's pan is positive towards the image's left.
    angles = [(-float(row["pan"]), float(row["tilt"])) for _, row in found]
    return np.array([t[0] for t, _ in found]), np.array([t[1] for t, _ in found]), np.array(angles)


def fit_pose(head: Head, photos: Sequence[Photo]) -> Head:
    """The head with its pose refitted. The other terms only make small corrections to MediaPipe's pitch."""
    yaws, pitches, angles = _terms(head, photos)
    blocks = np.split(pitches[:, 2:], np.cumsum([468, *BLOCK_SIZES[1:-1]]), axis=1)
    scales = [np.full(block.shape[1], (block.var(axis=0).sum() * len(blocks)) ** -0.5) for block in blocks]
    scale = np.concatenate([[1.0], *scales])
    ridge = Ridge(_PENALTY).fit(pitches[:, 1:] * scale, angles[:, 1])
    pitch = np.concatenate([[ridge.intercept_], ridge.coef_ * scale])
    return dataclasses.replace(head, yaw=np.linalg.lstsq(yaws, angles[:, 0], rcond=None)[0], pitch=pitch)


def held_out_errors(head: Head, photos: Sequence[Photo]) -> tuple[float, float]:
    """The mean error in yaw and pitch, each person measured by a fit to the others alone."""
    errors = []
    for person in sorted({one.row["person"] for one in photos if one.face is not None}):
        fitted = fit_pose(head, [one for one in photos if one.row["person"] != person])
        yaws, pitches, angles = _terms(head, [one for one in photos if one.row["person"] == person])
        errors.append(np.abs(np.column_stack([yaws @ fitted.yaw, pitches @ fitted.pitch]) - angles))
    yaw, pitch = np.concatenate(errors).mean(axis=0)
    return float(yaw), float(pitch)
