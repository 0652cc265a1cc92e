"""Hands on the mouth, and hands that scratch the face or head."""

import logging
import math
from dataclasses import dataclass, replace

import numpy as np

from buddy_types import MissingError
from perception.arrays import Array, Frame, Points
from perception.curves import ramp
from perception.landmarks import Landmarker
from perception.view import View

_AROUND = 2.8  # the side of the square searched, in face sizes
_IDLE, _BUSY = 0.34, 0.17  # seconds between looks, with no hand at the head and with one
_GRACE = 0.8  # seconds for which a lost hand is taken to be still there: skin on skin is hard to see
_TIPS = [8, 12, 16]
_BONES = [(0, 1), (0, 5), (0, 9), (0, 13), (0, 17), *((n, n + 1) for n in range(1, 20) if n % 4)]


@dataclass(frozen=True)
class Touch:
    """What hands do at the face, each from 0 to 1."""

    mouth: float = 0.0
    scratching: float = 0.0
    cover: float = 0.0  # the share of the face that they hide


def _in_faces(points: Points, view: View) -> Array:
    """Points relative to the face's centre, turned upright, in units of the face's size."""
    cos, sin = math.cos(view.angle), math.sin(view.angle)
    return np.asarray((points[:, :2] - (view.x, view.y)) @ np.array([[cos, -sin], [sin, cos]]) / view.side)


def touch(face: Points, view: View, hand: Points, speed: float) -> Touch:
    """What one hand does, given the speed of its fingertips in face sizes a second."""
    own, features = _in_faces(hand, view), _in_faces(face[::6], view)
    flesh = np.concatenate([np.linspace(own[a], own[b], 3) for a, b in _BONES])
    lips = _in_faces(face[[13, 14]], view).mean(axis=0)
    # A hand that looks huge is near the camera, over the board; a tiny one is someone's behind.
    length = float(np.linalg.norm(hand[0] - hand[9]) + np.linalg.norm(hand[9:12] - hand[10:13], axis=1).sum())
    level = ramp(length / view.side, 2.6, 2.0) * ramp(length / view.side, 0.35, 0.5)
    mouth = level * ramp(float(np.linalg.norm(flesh - lips, axis=1).min()), 0.27, 0.12)
    tips = own[_TIPS]
    on_head = ramp(float(np.linalg.norm((tips - (0, -0.15)) / (0.62, 0.8), axis=1).min()), 1.25, 1.0)
    off_mouth = ramp(float(np.linalg.norm(tips - lips, axis=1).min()), 0.12, 0.25)
    hidden = np.linalg.norm(features[:, None] - flesh, axis=2).min(axis=1) < 0.08
    # A cheek that rests on a hand scores little: scratching moves.
    scratching = level * on_head * off_mouth * (0.25 + 0.75 * ramp(speed, 0.15, 0.6))
    return Touch(mouth, scratching, float(hidden.mean()))


class HandWatcher:
    """Looks for hands round the head a few times a second: their model costs four times the face's."""

    def __init__(self, landmarker: Landmarker) -> None:
        self._landmarker = landmarker
        self._looked = self._seen = self._due = -math.inf
        self._tips: list[Array] = []
        self._touch = Touch()
        self.hands: list[Points] = []
        self.missing = ""  # why hands cannot be seen, if so

    def watch(self, t: float, frame: Frame, face: Points, view: View) -> Touch:
        """What hands do in this frame, or did a moment ago."""
        if self.missing or t < self._due:
            return self._touch
        around = view.widened(_AROUND)
        self.hands = [around.place(hand) for hand in self._find(around.cut(frame))]
        tips = [_in_faces(hand[_TIPS], view) for hand in self.hands]
        touches = [
            touch(face, view, hand, self._speed(own, t)) for hand, own in zip(self.hands, tips, strict=True)
        ]
        if touches:
            self._touch, self._seen = (
                Touch(*map(max, *(vars(one).values() for one in [*touches, Touch()]))),
                t,
            )
        else:
            self._touch = Touch() if t - self._seen > _GRACE else replace(self._touch, scratching=0.0)
        period = _IDLE if self._touch == Touch() else _BUSY
        self._tips, self._looked, self._due = tips, t, (t // period + 1) * period
        return self._touch

    def forget(self) -> None:
        """The next frame has nothing to do with the last."""
        if self.hands:
            self._find(np.zeros((64, 64, 3), np.uint8))
        self._looked = self._seen = self._due = -math.inf
        self._tips, self.hands, self._touch = [], [], Touch()

    def _speed(self, tips: Array, t: float) -> float:
        if self._touch.scratching < 0.2:  # a hand that only now arrives is travelling, not scratching
            return 0.0
        moves = [float(np.linalg.norm(tips - before, axis=1).mean()) for before in self._tips]
        return min(moves, default=0.0) / max(t - self._looked, 1e-3)

    def _find(self, picture: Frame) -> list[Points]:
        try:
            return self._landmarker.find("hands", picture)
        except MissingError as error:
            self.missing = f"hands are not watched: {error}"
            logging.getLogger(__name__).warning(self.missing)
            return []
