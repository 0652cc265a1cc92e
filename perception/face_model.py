"""The model that reads valence from one picture of a face."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from buddy_types import InputError
from perception.appearance import BLOCK_SIZES
from perception.arrays import Array, load_arrays, save_arrays
from perception.head import MODELS
from perception.svm import CLASSES, Svm, pack


@dataclass(frozen=True)
class Projection:
    """Reduces each block of features to its principal components."""

    means: Sequence[Array]
    axes: Sequence[Array]  # for each block, features x components
    symmetric: bool = False  # whether a face and its mirror image are averaged into one row

    def __call__(self, blocks: Sequence[Array]) -> Array:
        blocks = blocks[: len(self.axes)]
        if self.symmetric:
            blocks = [block.mean(axis=-2, keepdims=True) for block in blocks]
        parts = zip(blocks, self.means, self.axes, strict=True)
        return np.concatenate([(block - mean) @ axes for block, mean, axes in parts], axis=-1)


@dataclass(frozen=True)
class FaceModel:
    """A projection, and the SVM that works on its result."""

    projection: Projection
    svm: Svm

    def probabilities(self, blocks: Sequence[Array]) -> Array:
        """How likely one described face is to be positive, neutral and negative."""
        return np.asarray(self.svm.probabilities(self.projection(blocks)[None])[0])

    def save(self, path: Path) -> None:
        """Write it as plain arrays."""
        arrays = {**self.svm.arrays(), "symmetric": np.array(self.projection.symmetric)}
        for n, (mean, axes) in enumerate(zip(self.projection.means, self.projection.axes, strict=True)):
            arrays[f"mean{n}"] = mean
            arrays[f"axes{n}"], arrays[f"axes{n}_scale"] = pack(axes)
        save_arrays(path, "face", arrays)


@functools.lru_cache(maxsize=4)
def load_face_model(path: str | Path = "") -> FaceModel:
    """The model in a file, or the shipped one."""
    arrays = load_arrays(path or MODELS / "face.npz", "face")
    blocks = range(sum(name.startswith("mean") for name in arrays))
    try:
        means = [arrays[f"mean{n}"] for n in blocks]
        axes = [arrays[f"axes{n}"] * arrays[f"axes{n}_scale"] for n in blocks]
        projection = Projection(means, axes, bool(arrays.get("symmetric", False)))
        model = FaceModel(projection, Svm.from_arrays(arrays))
        model.probabilities([np.zeros((2, size), np.float32) for size in BLOCK_SIZES]).reshape(len(CLASSES))
    except (KeyError, ValueError, IndexError):
        raise InputError(f"{path} is damaged: its parts do not fit together") from None
    return model
