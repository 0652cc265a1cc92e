"""Two public-domain portraits that ship inside test dependencies: a calm face and a smiling one."""

import importlib.util
from pathlib import Path

import numpy as np
import pytest

from perception import FaceReader, FaceSettings
from perception.opencv import cv2


def _inside(package, *parts):
    return Path(importlib.util.find_spec(package).origin).parent.joinpath(*parts)


@pytest.fixture(scope="session")
def calm():
    photo = cv2.imread(str(_inside("matplotlib", "mpl-data", "sample_data", "grace_hopper.jpg")))
    return cv2.resize(photo[20:440, 55:475], (240, 240), interpolation=cv2.INTER_AREA)


@pytest.fixture(scope="session")
def smiling():
    return np.load(_inside("skfuzzy", "image", "astronaut_rgb.npy"))[:240, 105:345, ::-1].copy()


@pytest.fixture(scope="session")
def room():
    """Makes a frame of portraits, each given with its left edge and its size."""

    def make(*people):
        frame = np.full((360, 640, 3), 110, np.uint8)
        for portrait, left, size in people:
            top = (360 - size) // 2
            frame[top : top + size, left : left + size] = cv2.resize(portrait, (size, size))
        return frame

    return make


@pytest.fixture(scope="session")
def write_video():
    def write(path, frames, rate=10):
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, frames[0].shape[1::-1])
        for frame in frames:
            writer.write(frame)
        writer.release()
        return path

    return write


@pytest.fixture
def reader():
    reader = FaceReader(FaceSettings(hands=False))
    yield reader
    reader.close()
