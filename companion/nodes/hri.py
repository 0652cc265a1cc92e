"""The player's face on the ROS4HRI topics of REP-155."""

from __future__ import annotations

import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sensor_msgs.msg import Image
from std_msgs.msg import Header

from buddy_types import FaceFeatures
from perception.settings import FaceSettings

if TYPE_CHECKING:
    from perception.arrays import Frame, Points

_FACES = "/humans/faces"
_CROP = 128  # the REP's default width and height
_ID_TIMEOUT = 1.0  # seconds for which a lost face keeps its id


def hri_publisher(
    node: Any, settings: FaceSettings
) -> Callable[[FaceFeatures, Frame | None, Points | None], None]:
    """A callback that publishes each frame's face; it does nothing without `hri_msgs`."""
    try:
        from hri_msgs import msg
    except ImportError:
        return lambda *_: None
    return _Faces(node, msg, settings.ros4hri_pictures).publish if settings.ros4hri else lambda *_: None


class _Faces:
    def __init__(self, node: Any, msg: Any, pictures: bool) -> None:
        self._node, self._msg = node, msg
        self._types = {"roi": msg.NormalizedRegionOfInterest2D, "expression": msg.Expression}
        self._types |= {"cropped": Image} if pictures else {}
        self._tracked = node.create_publisher(msg.IdsList, f"{_FACES}/tracked", 1)
        self._publishers: dict[str, Any] = {}
        self._id, self._seen = "", 0.0

    def publish(self, features: FaceFeatures, frame: Frame | None, face: Points | None) -> None:
        header = Header(stamp=self._node.get_clock().now().to_msg(), frame_id="camera")
        if self._id and self._node.now() - self._seen > _ID_TIMEOUT:
            self._id = ""
            while self._publishers:
                self._node.destroy_publisher(self._publishers.popitem()[1])
        if frame is not None and face is not None:
            self._seen = self._node.now()
            if not self._id:
                self._id = f"f{uuid.uuid4().hex[:4]}"  # a topic's name may not start with a digit
                for name, kind in self._types.items():
                    self._publishers[name] = self._node.create_publisher(
                        kind, f"{_FACES}/{self._id}/{name}", 1
                    )
            self._describe(header, features, frame, face)
        self._tracked.publish(self._msg.IdsList(header=header, ids=[self._id] if self._id else []))

    def _describe(self, header: Any, features: FaceFeatures, frame: Frame, face: Points) -> None:
        from perception.opencv import cv2
        from perception.view import face_view

        corners = (face[:, :2] / frame.shape[1::-1]).clip(0, 1)
        (xmin, ymin), (xmax, ymax) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        region = {"xmin": xmin, "ymin": ymin, "xmax": xmax, "ymax": ymax, "c": features.confidence}
        self._publishers["roi"].publish(self._types["roi"](header=header, **region))
        # Valence cannot tell sad from angry, so sad stands for any negative face.
        name = "happy" if features.valence > 0.65 else "sad" if features.valence < 0.35 else "neutral"
        feeling = {"expression": name, "valence": 2 * features.valence - 1, "confidence": features.confidence}
        self._publishers["expression"].publish(self._msg.Expression(header=header, **feeling))
        if "cropped" in self._publishers:
            crop = cv2.resize(face_view(face).cut(frame), (_CROP, _CROP), interpolation=cv2.INTER_AREA)
            layout = {"height": _CROP, "width": _CROP, "encoding": "bgr8", "step": 3 * _CROP}
            self._publishers["cropped"].publish(Image(header=header, data=crop.tobytes(), **layout))
