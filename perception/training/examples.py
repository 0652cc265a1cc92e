"""Turns labelled pictures, videos and recordings into examples to learn from."""

import bisect
import contextlib
import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from buddy_types import Command, FaceFeatures, GameStart, InputError, Message, Situation
from perception.appearance import Describer
from perception.arrays import Array, Frame, Points
from perception.camera import Video, read_picture
from perception.face import FaceReader, prepared
from perception.face_model import load_face_model
from perception.head import shipped_head
from perception.joint_model import joint_inputs
from perception.landmarks import Landmarker
from perception.opencv import cv2
from perception.settings import FaceSettings
from perception.tracker import largest_face
from perception.training.labels import Label, Votes, votes_for
from perception.training.turns import read_turns

_RATE = 10.0  # frames read a second, as in a live game
_SPACING = 0.5  # seconds between examples: nearer frames only repeat each other
_MARKED = 2.0  # an operator's mark labels this many seconds before it
_VISIBLE = 0.2  # the least confidence at which a face is used


@dataclass(frozen=True)
class Example:
    """One rated moment."""

    features: Array
    votes: Votes
    group: str  # the child, or failing that the file


@dataclass
class Examples:
    """What the face model and the face-and-game model can each learn from."""

    faces: list[Example] = field(default_factory=list)
    moments: list[Example] = field(default_factory=list)
    faceless: int = 0  # labels under which no face was found
    unnamed: int = 0  # labels that name no child

    def add_labels(
        self, labels: Sequence[Label], settings: FaceSettings, tell: Callable[[str], None]
    ) -> None:
        """Look at each labelled picture and interval."""
        self.unnamed += sum(not label.child for label in labels)
        videos: dict[Path, list[Label]] = {}
        for label in labels:
            if label.interval:
                videos.setdefault(label.path, []).append(label)
        games = {label.turns: read_turns(label.turns) for label in labels if label.turns}
        describer, projection = Describer(shipped_head()), load_face_model("").projection

        def add_face(frame: Frame, face: Points, label: Label) -> None:
            blocks = describer.describe(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), face)
            self.faces.append(Example(projection(blocks), label.votes, label.child or str(label.path)))

        with contextlib.closing(Landmarker(settings.backend, settings.tasks_folder)) as landmarker:
            for n, label in enumerate(label for label in labels if not label.interval):
                picture = prepared(read_picture(label.path), settings)
                if (face := largest_face(landmarker, picture)) is None:
                    self.faceless += 1
                else:
                    add_face(picture, face, label)
                if n % 500 == 499:
                    tell(f"Read {n + 1} pictures")
        for path, own in videos.items():
            tell(f"Watching {path.name}")
            turns = next((games[label.turns] for label in own if label.turns), [])
            self._add_video(path, own, turns, settings, add_face)

    def _add_video(
        self,
        path: Path,
        labels: Sequence[Label],
        turns: Sequence[Situation],
        settings: FaceSettings,
        add_face: Callable[[Frame, Points, Label], None],
    ) -> None:
        spans = {label: label.interval for label in labels if label.interval}
        last, taken, t = max(end for _, end in spans.values()), dict.fromkeys(spans, -math.inf), 0.0
        with contextlib.closing(FaceReader(settings)) as reader:
            for t, frame in Video(path).frames(_RATE):
                if t > last:
                    break
                features = reader.read(t, frame)
                if reader.face is None or features.confidence < _VISIBLE:
                    continue
                played = bisect.bisect_right(turns, t, key=lambda turn: turn.t)
                for label, (start, end) in spans.items():
                    if start <= t < end and t - taken[label] >= _SPACING - 0.01:
                        taken[label] = t
                        add_face(reader.prepared(frame), reader.face, label)
                        if turns:
                            inputs = joint_inputs(features, turns[played - 1] if played else None)
                            self.moments.append(Example(inputs, label.votes, label.child or str(path)))
        for label, (start, _) in spans.items():
            if start > t + 1:
                raise InputError(f"{label.where}: it starts at {start:g} s, but the video ends at {t:.1f} s")
        self.faceless += sum(map(math.isinf, taken.values()))

    def add_recording(self, messages: Iterable[Message], name: str) -> None:
        """Take the faces just before each of the operator's marks, each with the game as it then stood."""
        child, situation, marks = name, None, 0
        lately: deque[tuple[FaceFeatures, Situation | None]] = deque(maxlen=200)
        for message in messages:
            if isinstance(message, GameStart):
                child, situation = message.setup.child.casefold(), None
                lately.clear()
            elif isinstance(message, Situation):
                situation = message
            elif isinstance(message, FaceFeatures):
                lately.append((message, situation))
            elif isinstance(message, Command) and message.name == "mark":
                votes, marks = votes_for(message.value, name), marks + 1
                # A mark from outside the graph has no time on the run's clock.
                now = message.t or (lately[-1][0].t if lately else 0.0)
                chosen = {
                    (now - face.t) // _SPACING: joint_inputs(face, game)
                    for face, game in lately
                    if face.face and face.confidence >= _VISIBLE and 0 <= now - face.t < _MARKED
                }
                self.moments += [
                    Example(row, votes, child) for row in chosen.values() if math.isfinite(row.sum())
                ]
                self.faceless += not chosen
                lately.clear()
        if not marks:
            raise InputError(
                f"the recording {name} has no marks: the operator's page makes them during a game"
            )
