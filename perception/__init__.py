"""From camera frames to face features and valence."""

import importlib
from typing import TYPE_CHECKING, Any

from perception.settings import CameraSettings, FaceSettings, ValenceSettings
from perception.valence import ValenceStage

if TYPE_CHECKING:
    from perception.face import FaceReader
    from perception.ros_images import frame_from_compressed, frame_from_image

__all__ = [
    "CameraSettings",
    "FaceReader",
    "FaceSettings",
    "ValenceSettings",
    "ValenceStage",
    "frame_from_compressed",
    "frame_from_image",
]

# These need OpenCV, which a process that only reads the settings should not wait for.
_LAZY = {"FaceReader": "face", "frame_from_compressed": "ros_images", "frame_from_image": "ros_images"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
