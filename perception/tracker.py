"""Finds the player's face, and keeps to it when others pass by."""

import math

import numpy as np

from perception.arrays import Frame, Points
from perception.landmarks import Landmarker
from perception.view import PIXELS, View, face_view, search_views

_MARGIN = 2.0  # the side of the crop that follows a face, in face sizes
_BEHIND = 0.68  # a face this much smaller than the player's is someone further back
_SAME_SEAT = 1.2  # in face sizes: a face this near the player's last position is the player's
_SETTLE = 1.5  # seconds for which a face elsewhere must stay put before it is taken for the player
_FORGET = 15.0  # seconds of an empty chair after which even a distant face may become the player
_RECHECK = 2.0  # seconds between looks for someone nearer than the face being followed
_USUAL = 10.0  # seconds over which the player's usual size is averaged
_BLANK = np.zeros((PIXELS, PIXELS, 3), np.uint8)


def _faces_in(landmarker: Landmarker, frame: Frame, view: View) -> list[Points]:
    faces = [view.place(face) for face in landmarker.find("search", view.cut(frame))]
    height, width = frame.shape[:2]
    inside = [face for face in faces if 0 <= face[1, 0] < width and 0 <= face[1, 1] < height]
    return sorted(inside, key=lambda face: -face_view(face).side)


def _lock_on(landmarker: Landmarker, frame: Frame, face: Points) -> Points | None:
    """Make MediaPipe track this face and no other. The landmarks of this second pass are more exact."""
    view = face_view(face).widened(_MARGIN)
    picture = view.cut(frame)
    alone, edge = np.full_like(picture, 128), PIXELS // 6
    alone[edge:-edge, edge:-edge] = picture[edge:-edge, edge:-edge]
    landmarker.find("follow", _BLANK)  # makes it drop the face that it had
    found = landmarker.find("follow", alone) and landmarker.find("follow", picture)
    return view.place(found[0]) if found else None


def largest_face(landmarker: Landmarker, picture: Frame) -> Points | None:
    """The nearest face in a still picture."""
    for view in search_views(picture):
        if faces := _faces_in(landmarker, picture, view):
            if face_view(faces[0]).side < 64:  # too few pixels for a second look to add anything
                return faces[0]
            exact = _lock_on(landmarker, picture, faces[0])
            return faces[0] if exact is None else exact
    return None


class Tracker:
    """Follows the player: the nearest face at first, and from then on whoever is in that seat."""

    def __init__(self, landmarker: Landmarker) -> None:
        self._landmarker = landmarker
        self._seat: View | None = None  # where the player was last seen
        self._usual = 0.0  # the size of their face
        self._following = False
        self._seen = self._checked = -math.inf
        self._newcomer: tuple[float, View] | None = None  # a face elsewhere, and since when
        self._turn = 0

    def find(self, t: float, frame: Frame) -> Points | None:
        """The player's landmarks in the next frame."""
        face = self._follow(frame)
        if face is None:
            face = self._search(t, frame)
        elif t - self._checked >= _RECHECK:
            face = self._nearer(t, frame, face)
        self._following = face is not None
        if face is not None:
            self._seat = face_view(face)
            step = min(t - self._seen, 1.0) / _USUAL if self._usual else 1.0
            self._usual += step * (self._seat.side - self._usual)
            self._seen = t
        return face

    def _follow(self, frame: Frame) -> Points | None:
        if not self._following or self._seat is None:
            return None
        view = self._seat.widened(_MARGIN)
        found = self._landmarker.find("follow", view.cut(frame))
        if not found:
            return None
        face = view.place(found[0])
        now = face_view(face)
        inside = 0 <= now.x < frame.shape[1] and 0 <= now.y < frame.shape[0]
        return face if inside and now.side > _BEHIND * self._seat.side else None

    def _search(self, t: float, frame: Frame) -> Points | None:
        views = search_views(frame)
        if self._turn:  # after the first frame, the long search is spread over many
            likely = [self._newcomer[1]] if self._newcomer else []
            likely += [self._seat] if self._seat else []
            views = [*(view.widened(3) for view in likely), views[0], views[self._turn % len(views)]]
        self._turn += 1
        others: list[Points] = []
        for view in views:
            for face in _faces_in(self._landmarker, frame, view):
                if self._in_seat(face_view(face)):
                    return self._take(t, frame, face)
                others.append(face)
        nearest = max(others, key=lambda face: face_view(face).side, default=None)
        if nearest is not None and self._stays(t, face_view(nearest)):
            if face_view(nearest).side > _BEHIND * self._usual or t - self._seen > _FORGET:
                self._usual = 0.0
                return self._take(t, frame, nearest)
        elif nearest is None:
            self._newcomer = None
        return None

    def _in_seat(self, view: View) -> bool:
        if self._seat is None:
            return True
        smallest = _BEHIND * min(self._usual, self._seat.side)
        return view.side > smallest and self._seat.distance(view) < _SAME_SEAT

    def _stays(self, t: float, view: View) -> bool:
        if self._newcomer is None or self._newcomer[1].distance(view) > 0.5:
            self._newcomer = (t, view)
        return t - self._newcomer[0] >= _SETTLE

    def _nearer(self, t: float, frame: Frame, face: Points) -> Points:
        """If the first face found was an onlooker's, the player takes over once they have sat down."""
        self._checked, followed = t, face_view(face)
        faces = _faces_in(self._landmarker, frame, search_views(frame)[0])
        if not faces or followed.side > _BEHIND * face_view(faces[0]).side:
            self._newcomer = None
        elif self._stays(t, face_view(faces[0])):
            self._usual = 0.0
            return self._take(t, frame, faces[0])
        return face

    def _take(self, t: float, frame: Frame, face: Points) -> Points:
        self._newcomer, self._checked = None, t
        exact = _lock_on(self._landmarker, frame, face)
        return face if exact is None else exact
