"""Publishes the camera's frames for the recorder. Only `record.pictures` turns it on."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sensor_msgs.msg import CompressedImage

from companion.graph.wiring import PICTURES

if TYPE_CHECKING:
    from perception.arrays import Frame
    from perception.camera import Source


class _Published:
    def __init__(self, node: Any, publisher: Any, source: Source) -> None:
        self._node, self._publisher, self._source = node, publisher, source

    def read(self) -> Frame:
        from perception.opencv import cv2

        frame = self._source.read()
        picture = CompressedImage(format="jpeg", data=cv2.imencode(".jpg", frame)[1].tobytes())
        picture.header.stamp, picture.header.frame_id = self._node.get_clock().now().to_msg(), "camera"
        self._publisher.publish(picture)
        return frame

    def release(self) -> None:
        self._source.release()


def picture_publisher(node: Any) -> Callable[[Source], Source]:
    """A wrapper that makes a source also publish each frame that is read from it."""
    return functools.partial(_Published, node, node.create_publisher(CompressedImage, PICTURES, 5))
