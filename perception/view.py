"""A square cut from a frame, at the size and brightness that MediaPipe likes."""

import math
from dataclasses import dataclass

import numpy as np

from perception.arrays import Array, Frame, Points
from perception.opencv import cv2

PIXELS = 320
_DIM = 150.0  # a view whose highlights are darker than this is brightened
_MAX_GAIN = 8.0


@dataclass(frozen=True)
class View:
    """A square that may be turned, and may reach past the frame's edge."""

    x: float  # its centre and side, in the frame's pixels
    y: float
    side: float
    angle: float = 0.0  # radians, clockwise

    def _to_frame(self) -> Array:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        turn = np.array([[cos, -sin], [sin, cos]]) * self.side / PIXELS
        return np.column_stack([turn, (self.x, self.y) - turn.sum(axis=1) * PIXELS / 2])

    def cut(self, frame: Frame) -> Frame:
        """The picture in this square."""
        matrix = self._to_frame()
        matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5  # OpenCV counts from a pixel's centre
        flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if self.side < PIXELS / 3 else cv2.INTER_LINEAR)
        picture = cv2.warpAffine(
            frame, matrix, (PIXELS, PIXELS), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        middle = np.sort(
            picture[PIXELS // 4 : -PIXELS // 4 : 8, PIXELS // 4 : -PIXELS // 4 : 8, 1], axis=None
        )
        gain = min(_DIM / max(int(middle[-len(middle) // 20]), 1), _MAX_GAIN)
        return cv2.convertScaleAbs(picture, alpha=gain) if gain > 1 else picture

    def place(self, points: Points) -> Points:
        """Landmarks found in this square, in the frame's pixels."""
        matrix = self._to_frame()
        flat = points[:, :2] @ matrix[:, :2].T + matrix[:, 2]
        return np.column_stack([flat, points[:, 2] * self.side / PIXELS]).astype(np.float32)

    def distance(self, other: "View") -> float:
        """How far another square's centre is, in sides of this one."""
        return math.hypot(other.x - self.x, other.y - self.y) / self.side

    def widened(self, factor: float) -> "View":
        """A larger square round the same centre."""
        return View(self.x, self.y, self.side * factor, self.angle)


def face_view(face: Points) -> View:
    """The upright square that a face fills, from brow to chin."""
    x, y = (face[:, :2].min(axis=0) + face[:, :2].max(axis=0)) / 2
    across = face[263] - face[33]
    side = (np.linalg.norm(face[152] - face[10]) + 1.15 * np.linalg.norm(face[454] - face[234])) / 2
    return View(float(x), float(y), max(float(side), 1.0), math.atan2(across[1], across[0]))


def search_views(frame: Frame) -> list[View]:
    """Where to look for a face, likeliest first: the detector misses tiny, huge and tilted ones."""
    height, width = frame.shape[:2]
    x, y, side = width / 2, height / 2, max(width, height)
    whole = [View(x, y, side), View(x, y, 1.45 * side)]
    if side < 1.3 * min(width, height) and side <= 256:  # a crop that the face fills
        return [*reversed(whole), View(x, y, 1.2 * side), View(x, y, 1.8 * side)]
    tile = side / 2
    xs, ys = ([n / 2] if n <= tile else [n / 2, tile / 2, n - tile / 2] for n in (width, height))
    tilted = [View(x, y, side, angle) for angle in (-0.9, 0.9)]
    return [whole[0], *(View(a, b, tile) for a in xs for b in ys), whole[1], *tilted]
