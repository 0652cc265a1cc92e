"""A lab's own model of valence from the face and the game together, as in Leite et al."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from buddy_types import FaceFeatures, InputError, Situation
from perception.arrays import Array, load_arrays, save_arrays
from perception.priors import pawns
from perception.svm import CLASSES, Svm, valence

FACE_INPUTS = (
    "valence",
    "at_robot",
    "at_board",
    "elsewhere",
    "smile",
    "brow_raise",
    "mouth_fidget",
    "hand_on_mouth",
    "scratching",
    "lean",
)
GAME_INPUTS = ("state", "evolution", "child_capture", "robot_capture")


def joint_inputs(face: FaceFeatures, situation: Situation | None) -> Array:
    """The paper's ten behaviours, the face's own valence, and the paper's task features."""
    game = [0.0] * len(GAME_INPUTS)
    if situation is not None:
        taken = situation.captures
        game = [situation.state, situation.evolution, pawns(taken.child) / 9, pawns(taken.robot) / 9]
    return np.array([*(getattr(face, name) for name in FACE_INPUTS), *game])


@dataclass(frozen=True)
class JointModel:
    """An SVM on scaled `joint_inputs`."""

    scale: Array
    svm: Svm

    def valence(self, face: FaceFeatures, situation: Situation | None) -> float:
        """P(positive), rounded so that a replay on another processor gets the same figure."""
        inputs = joint_inputs(face, situation) * self.scale
        return round(float(valence(self.svm.probabilities(inputs[None, None]))[0]), 6)

    def save(self, path: Path) -> None:
        """Write it as plain arrays."""
        save_arrays(path, "face-and-game", {"scale": self.scale, **self.svm.arrays()})


@functools.lru_cache(maxsize=4)
def load_joint_model(path: str | Path) -> JointModel:
    """The model in a file."""
    arrays = {name: array.astype(float) for name, array in load_arrays(path, "face-and-game").items()}
    try:
        model = JointModel(arrays["scale"], Svm.from_arrays(arrays))
        model.valence(FaceFeatures(), None)
        model.svm.offset.reshape(len(CLASSES))
    except (KeyError, ValueError, IndexError):
        raise InputError(f"{path} is damaged: its parts do not fit together") from None
    return model
