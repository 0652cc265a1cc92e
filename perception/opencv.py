"""OpenCV, quiet, and with a plain message when it cannot load."""

import os

from buddy_types import MissingError

# Both are read when the library loads. Its failures reach users as our own messages instead.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", str(2**27))

try:
    import cv2
except ImportError as error:
    raise MissingError(
        f"OpenCV cannot load ({error}). Install the system packages libgl1 and libglib2.0-0, or use the "
        "build that needs neither: pip uninstall opencv-contrib-python; "
        "pip install --no-deps 'opencv-python-headless<4.12'"
    ) from None

cv2.setNumThreads(1)  # on pictures this small, more threads only burn time

__all__ = ["cv2"]
