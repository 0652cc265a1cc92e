"""Turns camera frames into face features."""

import dataclasses
import math

import numpy as np

from buddy_types import FaceFeatures, InputError, Stamp
from perception.arrays import Frame, Points
from perception.centring import centring_for, turn
from perception.curves import ramp
from perception.face_model import load_face_model
from perception.gaze import GAZES, Places
from perception.hands import HandWatcher, Touch
from perception.history import History
from perception.landmarks import Landmarker
from perception.motion import Motion
from perception.opencv import cv2
from perception.rest import RestingFace
from perception.settings import FaceSettings
from perception.signs import SignReader, Signs
from perception.tracker import Tracker, largest_face

LONGEST_SIDE = 1280  # larger frames are shrunk first
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_PERIOD = 0.085  # seconds between analysed frames; those in between repeat the last reading
_CUT = 8.0  # a frame that differs by this many gray levels is analysed at once
_LONGEST = 1.0  # the most seconds of rest that one frame counts for
_CLEAR = 0.6  # the confidence needed to learn a resting face; calibrating the gaze needs half


def prepared(frame: Frame, settings: FaceSettings) -> Frame:
    """A frame in colour, of a workable size, the right way up and the right way round."""
    if frame.dtype != np.uint8 or frame.ndim < 2 or frame.shape[2:] not in ((), (3,)) or not frame.size:
        raise InputError(f"a frame must be gray or BGR bytes, not {frame.dtype} of shape {frame.shape}")
    if (shrink := max(frame.shape[:2]) / LONGEST_SIDE) > 1:
        size = [max(round(side / shrink), 1) for side in frame.shape[1::-1]]
        frame = cv2.resize(frame, size, interpolation=cv2.INTER_AREA)
    if frame.ndim == 2:
        frame = cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR)
    if settings.rotation:
        frame = cv2.rotate(frame, _TURNS[settings.rotation])
    return cv2.flip(frame, 1) if settings.mirrored else frame


class FaceReader:
    """Reads one player's behaviour from the frames of one camera. It keeps no picture.

    It learns the player's resting face while `calm` is true, which it is unless a game says otherwise.
    """

    def __init__(self, settings: FaceSettings | None = None, landmarker: Landmarker | None = None) -> None:
        self._settings = settings = settings or FaceSettings()
        self._signs = SignReader(settings.model)
        self._centring = centring_for(load_face_model(settings.model))
        self._landmarker = landmarker or Landmarker(settings.backend, settings.tasks_folder)
        self._hands = HandWatcher(self._landmarker)
        self.places = Places(settings.layout)
        self.rest = RestingFace()
        self.calm = True
        self.face: Points | None = None  # the latest landmarks, in the prepared frame
        self.restart()

    @property
    def hands(self) -> list[Points]:
        """The latest landmarks of hands near the face."""
        return self._hands.hands

    @property
    def warning(self) -> str:
        """Why hands are not watched; empty if they are."""
        return self._hands.missing

    def restart(self) -> None:
        """Start tracking afresh. The resting face and the calibration stay."""
        self._tracker, self._motion = Tracker(self._landmarker), Motion()
        self._history = History(self._settings.window)
        self._gestures = History(self._settings.window / 2)  # a touch can be over in half a second
        self._hands.forget()
        self._t = -math.inf
        self._last: tuple[FaceFeatures, Frame] | None = None

    def read(self, t: float, frame: Frame) -> FaceFeatures:
        """The features after the next frame of a video, taken at `t` seconds."""
        if not math.isfinite(t):
            raise InputError(f"a frame's time must be finite, not {t}")
        if t < self._t:
            self.restart()
        frame = self.prepared(frame)
        glance = cv2.resize(frame, (16, 12), interpolation=cv2.INTER_NEAREST)
        if self._last is not None and t // _PERIOD == self._t // _PERIOD:
            features, before = self._last
            if cv2.absdiff(glance, before).mean() < _CUT:
                return dataclasses.replace(features, stamp=Stamp(t=t))
        features = self._features(t, frame, self._tracker.find(t, frame), learn=self._settings.learn_rest)
        self._last = features, glance
        return features

    def read_still(self, picture: Frame) -> FaceFeatures:
        """The features of a picture that has nothing to do with any other."""
        self.restart()
        picture = self.prepared(picture)
        return self._features(0.0, picture, largest_face(self._landmarker, picture), learn=False)

    def prepared(self, frame: Frame) -> Frame:
        """A frame resized and turned as it is for analysis. The landmarks are in its pixels."""
        return prepared(frame, self._settings)

    def close(self) -> None:
        """Free MediaPipe's models."""
        self._landmarker.close()

    def _valence(self, signs: Signs, down: bool) -> float:
        """Centred on the resting face in the nearest pose, once one is established."""
        centre = min(self.rest.centres, key=lambda one: turn(signs.look, one.look), default=None)
        if centre is None:
            return self.rest.correct(signs.valence, down)
        return self._centring.valence(signs.features - centre.features, turn(signs.look, centre.look))

    def _features(self, t: float, frame: Frame, face: Points | None, learn: bool) -> FaceFeatures:
        seconds = min(t - self._t, _LONGEST) if self.face is not None and math.isfinite(self._t) else 0.0
        self._t, self.face = t, face
        if face is None:
            self.places.watch(t, None)
            self._hands.forget()
            return FaceFeatures(stamp=Stamp(t=t))
        signs = self._signs.read(frame, face)
        touch = self._hands.watch(t, frame, face, signs.view) if self._settings.hands else Touch()
        movement = self._motion.watch(t, signs)
        confidence = min(signs.clarity, ramp(touch.cover, 0.9, 0.1))
        self.places.watch(t, signs.look if confidence >= _CLEAR / 2 else None)
        gaze = self.places.target(signs.look)
        learn = learn and self.calm and confidence >= _CLEAR and not touch.cover
        if learn and movement.still:
            self.rest.learn_brow(signs.brow, seconds)
        values = {
            "confidence": confidence,
            "valence": self._valence(signs, gaze == "board"),
            "yaw": signs.yaw,
            "pitch": signs.pitch,
            "at_robot": gaze == "robot",
            "at_board": gaze == "board",
            "elsewhere": gaze == "elsewhere",
            "smile": signs.smile,
            "brow_raise": self.rest.brow_raise(signs.brow),
            "mouth_fidget": movement.fidget * (1 - touch.mouth),
            "lean": movement.lean,
        }
        self._history.add(t, list(values.values()))
        smooth = dict(zip(values, self._history.mean().round(5).tolist(), strict=True))
        if learn:
            self.rest.learn(signs, gaze == "board", smooth["valence"], seconds)
        self._gestures.add(t, [touch.mouth, touch.scratching])
        smooth["hand_on_mouth"], smooth["scratching"] = self._gestures.mean().round(5).tolist()
        shares = [smooth["at_robot"], smooth["at_board"], smooth["elsewhere"]]
        return FaceFeatures(stamp=Stamp(t=t), face=True, gaze=GAZES[shares.index(max(shares))], **smooth)
