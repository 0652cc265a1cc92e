"""What one picture of a face shows, before any smoothing."""

from dataclasses import dataclass, field

import numpy as np

from perception.appearance import Describer, likeness
from perception.arrays import Array, Frame, Points
from perception.curves import ramp
from perception.face_model import load_face_model
from perception.head import align, shipped_head
from perception.opencv import cv2
from perception.svm import valence
from perception.view import View, face_view

_EYE_CORNERS, _IRISES, _UPPER_LIDS = [33, 133, 362, 263], [468, 473], [159, 386]
_BROWS = [63, 105, 66, 107, 293, 334, 296, 336]
_LIPS = [61, 291, 0, 17, 13, 14, 39, 269, 181, 405]

# Heights above the eye's corners when looking straight ahead, in eye widths; and degrees per eye width.
_IRIS_HEIGHT, _LID_HEIGHT = 0.055, 0.185
_SIDEWAYS, _IRIS_UP, _LID_UP = 150.0, 120.0, 80.0


@dataclass(frozen=True)
class Signs:
    """One face at one moment. Lengths are in distances between the eyes' outer corners."""

    view: View
    valence: float
    smile: float
    yaw: float
    pitch: float
    look: tuple[float, float]  # yaw and pitch of the line of sight
    brow: float  # height above the eyes
    lips: Array
    clarity: float  # 0 to 1: how well it can be seen
    features: Array = field(default_factory=lambda: np.zeros(0))  # the SVM's input


def _eyes(shape: Points) -> tuple[float, float]:
    """How far the eyes are turned in the head. The lid follows the eye down, where the iris hides."""
    corners = shape[_EYE_CORNERS]
    centre, width = corners.mean(axis=0), (corners[1::2, 0] - corners[::2, 0]).mean()
    iris = (shape[_IRISES].mean(axis=0) - centre) / width
    lid = (centre[1] - shape[_UPPER_LIDS, 1].mean()) / width
    return _SIDEWAYS * iris[0], _IRIS_UP * (-iris[1] - _IRIS_HEIGHT) + _LID_UP * (lid - _LID_HEIGHT)


def line_of_sight(shape: Points, view: View, pose: tuple[float, float]) -> tuple[float, float]:
    """Yaw and pitch of head and eyes together, for a face that is laid over the template."""
    sideways, up = (angle * ramp(view.side, 40, 110) for angle in _eyes(shape))  # tiny eyes show nothing
    return float(pose[0] + sideways), float(pose[1] + up)


def _clarity(gray: Frame, face: Points, view: View, yaw: float, pitch: float) -> float:
    """Low for a face that is tiny, dark, washed out, turned away or half out of the picture."""
    inside = ((face[:, :2] >= 0) & (face[:, :2] < gray.shape[::-1])).all(axis=1)
    if not inside.any():
        return 0.0
    x, y = face[inside, :2].astype(int).T
    return (
        ramp(view.side, 14, 44)
        * ramp(float(gray[y, x].std()), 1.0, 7.0)
        * ramp(abs(yaw), 75, 35)
        * ramp(abs(pitch), 70, 30)
        * ramp(float(inside.mean()), 0.55, 0.9)
    )


class SignReader:
    """Applies the head's geometry and the SVM to a face whose landmarks are known."""

    def __init__(self, model: str = "") -> None:
        self._head = shipped_head()
        self._describer = Describer(self._head)
        self._shipped, self._model = load_face_model(""), load_face_model(model)

    def read(self, frame: Frame, face: Points) -> Signs:
        """The signs of the face at these landmarks."""
        gray, view = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), face_view(face)
        blocks = self._describer.describe(gray, face)
        # Raters call a face positive for its smile, so the shipped model always gives the smile score.
        features = self._model.projection(blocks)
        classes = self._model.svm.probabilities(features[None])[0]
        usual = classes if self._model is self._shipped else self._shipped.probabilities(blocks)
        yaw, pitch = self._head.pose(face, blocks)
        shape = align(face, self._head.template)[0]
        uncovered = ramp(likeness(blocks, self._shipped.projection.means), 0.0, 0.33)
        return Signs(
            view=view,
            valence=float(valence(classes)),
            smile=float(usual[0]),
            yaw=yaw,
            pitch=pitch,
            look=line_of_sight(shape, view, (yaw, pitch)),
            brow=float(shape[_EYE_CORNERS, 1].mean() - shape[_BROWS, 1].mean()),
            lips=shape[_LIPS, :2].ravel(),
            clarity=_clarity(gray, face, view, yaw, pitch) * uncovered,
            features=features,
        )
