"""The public sets of faces that the shipped models are trained and validated on."""

import contextlib
import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from buddy_types import InputError, MissingError
from perception.appearance import Describer
from perception.arrays import Array, Frame, Points
from perception.head import shipped_head
from perception.landmarks import Landmarker
from perception.opencv import cv2
from perception.ros_images import frame_from_compressed
from perception.settings import FaceSettings
from perception.tracker import largest_face


@dataclass(frozen=True)
class Photo:
    """A row of a set's labels.csv, and the face in its picture, if one was found."""

    row: dict[str, str]
    face: Points | None
    blocks: list[Array]


def archive_path(data: Path, name: str) -> Path:
    """Where a set is in the data folder."""
    path = data / "faces" / f"{name}.zip"
    if not path.is_file():
        raise MissingError(f"{path} is missing: docs/training.md says what belongs there")
    return path


def in_range(row: dict[str, str]) -> bool:
    """Whether a Pointing'04 pose is one that a player takes."""
    return abs(int(row["pan"])) <= 45 and abs(int(row["tilt"])) <= 30


def pictures(
    data: Path, name: str, wanted: Callable[[dict[str, str]], bool] = lambda row: True, every: int = 1
) -> Iterator[tuple[dict[str, str], Frame]]:
    """Each row of a set's labels.csv, and its picture."""
    path = archive_path(data, name)
    try:
        with zipfile.ZipFile(path) as archive:
            rows = csv.DictReader(io.StringIO(archive.read("labels.csv").decode("utf-8-sig")))
            for row in list(filter(wanted, rows))[::every]:
                yield row, frame_from_compressed(archive.read(row["file"]))
    except (zipfile.BadZipFile, KeyError) as error:
        raise InputError(f"{path} is not a set of pictures with a labels.csv: {error}") from None


def photos(
    data: Path,
    name: str,
    settings: FaceSettings,
    wanted: Callable[[dict[str, str]], bool] = lambda row: True,
    every: int = 1,
) -> Iterator[Photo]:
    """Each photo of a set, described as `perceive` would."""
    describer = Describer(shipped_head())
    with contextlib.closing(Landmarker(settings.backend, settings.tasks_folder)) as landmarker:
        for row, picture in pictures(data, name, wanted, every):
            face, gray = largest_face(landmarker, picture), cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
            yield Photo(row, face, [] if face is None else describer.describe(gray, face))
