"""Draws what the buddy saw onto the frames, and writes them as a video."""

from pathlib import Path
from typing import Any

import numpy as np

from buddy_types import FaceFeatures, InputError
from perception.arrays import Frame, Points
from perception.opencv import cv2
from perception.svm import NEGATIVE

_CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
_BARS = ("valence", "confidence", "smile", "brow_raise", "mouth_fidget", "hand_on_mouth", "scratching")
_PANEL, _HEIGHT = 220, 480
_WHITE, _GREEN, _RED, _BLUE = (255, 255, 255), (90, 210, 90), (80, 80, 240), (240, 180, 80)


def annotated(
    frame: Frame, features: FaceFeatures, face: Points | None, hands: list[Points], width: int
) -> Frame:
    """The frame fitted into a given width, with its landmarks, and the features in a panel beside it."""
    canvas = np.zeros((_HEIGHT, width + _PANEL, 3), np.uint8)
    scale = min(_HEIGHT / frame.shape[0], width / frame.shape[1])
    columns, rows = (max(int(side * scale), 1) for side in frame.shape[1::-1])
    picture = cv2.resize(frame, (columns, rows), interpolation=cv2.INTER_AREA)
    mood = _RED if features.valence < NEGATIVE else _GREEN if features.valence > 1 - NEGATIVE else _WHITE
    for points, colour, radius in (
        [] if face is None else [(face[::2], mood, 1), *((h, _BLUE, 3) for h in hands)]
    ):
        for x, y in (points[:, :2] * scale).astype(int).tolist():
            cv2.circle(picture, (x, y), radius, colour, -1)
    canvas[:rows, :columns] = picture
    lines = [f"{features.t:.1f} s", f"gaze: {features.gaze}" if features.face else "no face"]
    if features.face:
        lines += [f"yaw {features.yaw:+.0f}, pitch {features.pitch:+.0f}", f"lean {features.lean:+.2f}"]
        for name in _BARS:
            value, y = getattr(features, name), 38 + 40 * len(lines)
            cv2.rectangle(canvas, (width + 10, y), (width + 10 + int(200 * value), y + 6), _BLUE, -1)
            lines.append(f"{name.replace('_', ' ')} {value:.2f}")
    for n, line in enumerate(lines):
        cv2.putText(
            canvas, line, (width + 10, 30 + 40 * n), cv2.FONT_HERSHEY_SIMPLEX, 0.55, _WHITE, 1, cv2.LINE_AA
        )
    return canvas


class AnnotatedVideo:
    """A video file that takes its shape from the first frame."""

    def __init__(self, path: Path, rate: float) -> None:
        if path.suffix.lower() not in _CODECS:
            raise InputError(f"cannot write {path}: its name must end in one of {', '.join(_CODECS)}")
        self._path, self._rate = path, rate
        self._writer: Any = None
        self._width = 0

    def add(self, frame: Frame, features: FaceFeatures, face: Points | None, hands: list[Points]) -> None:
        """Draw and write one frame."""
        if self._writer is None:
            self._width = 2 * min(max(round(_HEIGHT / 2 * frame.shape[1] / frame.shape[0]), 120), 640)
            codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
            size = (self._width + _PANEL, _HEIGHT)
            self._writer = cv2.VideoWriter(str(self._path.resolve()), codec, self._rate, size)
            if not self._writer.isOpened():
                raise InputError(
                    f"cannot write {self._path}: does its folder exist, and may you write there?"
                )
        self._writer.write(annotated(frame, features, face, hands, self._width))

    def close(self) -> None:
        """Finish the file."""
        if self._writer is not None:
            self._writer.release()
