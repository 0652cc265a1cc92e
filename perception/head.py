"""The geometry of a head: its shape with the pose taken out, and the pose itself."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from perception.arrays import Array, Points, load_arrays

MODELS = Path(__file__).parent / "models"

# Landmarks that expressions hardly move: the eyes' corners, the nose's ridge, forehead and temples.
RIGID = [33, 133, 362, 263, 168, 6, 197, 195, 5, 4, 1, 10, 151, 127, 356, 234, 454, 116, 345, 21, 251]


def align(face: Points, template: Points) -> tuple[Points, Array, float]:
    """A face laid over the template, the rotation that did it, and its pixels per template unit."""
    own, wanted = face[RIGID], template[RIGID]
    centre, target = own.mean(axis=0), wanted.mean(axis=0)
    own, wanted = own - centre, wanted - target
    left, _, right = np.linalg.svd(own.T @ wanted)
    rotation = left @ right
    size = math.sqrt((own**2).sum() / (wanted**2).sum())
    return (face - centre) @ rotation / size + target, rotation, size


def facing(rotation: Array) -> Array:
    """MediaPipe's own yaw and pitch in degrees, in the face's upright frame, so camera roll has no effect."""
    across, _, backwards = rotation.T
    roll = math.atan2(across[1], across[0])
    x = -(math.cos(roll) * backwards[0] + math.sin(roll) * backwards[1])
    y = -(math.cos(roll) * backwards[1] - math.sin(roll) * backwards[0])
    return np.degrees([math.atan2(x, backwards[2]), -math.asin(min(max(y, -1.0), 1.0))])


@dataclass(frozen=True)
class Head:
    """The mean face, in units of the distance between the eyes' outer corners."""

    template: Points
    mirror: Array  # each landmark's twin on the other side
    yaw: Array  # the weights of `pose_terms`
    pitch: Array

    def mirrored(self, points: Points) -> Points:
        """The same landmarks, flipped about x = 0."""
        flipped = points[self.mirror]
        flipped[:, 0] *= -1
        return np.asarray(flipped)

    def pose_terms(self, face: Points, blocks: Sequence[Array]) -> tuple[Array, Array]:
        """What yaw and pitch are linear in.

        MediaPipe reports under half of the true pitch, and confuses it with the face's proportions. The
        height of each landmark, and the skin's edges and shading, help to tell the two apart.
        """
        _, rotation, size = align(face, self.template)
        yaw, pitch = facing(rotation)
        across = rotation[:2, 0] / (np.linalg.norm(rotation[:2, 0]) + 1e-9)
        heights = (face[:, 1] * across[0] - face[:, 0] * across[1]) / size
        heights = (heights + heights[self.mirror])[:468]
        looks = [block.mean(axis=0) for block in blocks[1:]]
        return np.array([yaw]), np.concatenate([[1.0, pitch], heights - heights.mean(), *looks])

    def pose(self, face: Points, blocks: Sequence[Array]) -> tuple[float, float]:
        """Yaw towards the image's right and pitch upwards, in degrees."""
        yaw, pitch = self.pose_terms(face, blocks)
        return float(yaw @ self.yaw), float(pitch @ self.pitch)


@functools.cache
def shipped_head() -> Head:
    """The head that comes with the package."""
    return Head(**load_arrays(MODELS / "head.npz", "head"))
