"""The face node: a webcam, a video or an image topic in, the child's behaviour out."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from rclpy.exceptions import NameValidationException
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.serialization import deserialize_message
from rclpy.validate_topic_name import validate_topic_name
from sensor_msgs.msg import CompressedImage, Image

import buddy_types as bt
from companion.nodes.base import BuddyNode, Level
from companion.nodes.hri import hri_publisher
from companion.nodes.pictures import picture_publisher
from companion.seat.seat import Seat
from perception.mailbox import Mailbox
from perception.watcher import Watcher

if TYPE_CHECKING:
    from perception.arrays import Frame
    from perception.camera import Source

_IMAGE_TYPES = {"sensor_msgs/msg/Image": Image, "sensor_msgs/msg/CompressedImage": CompressedImage}
_STALE_SECONDS = 3.0  # a restarted node is sent old commands again


def _decode(kind: Any, data: bytes) -> Frame:
    from perception.ros_images import frame_from_compressed, frame_from_image

    image = deserialize_message(data, kind)
    if kind is CompressedImage:
        return frame_from_compressed(image.data, image.format)
    return frame_from_image(image.encoding, image.width, image.height, image.step, image.data)


class FaceNode(BuddyNode):
    """Watches the child, except while the game is stopped."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("face", seat)
        self._mailbox = Mailbox(self.settings.camera.topic)
        self._images: Any = None
        self._offered: tuple[Any, Any] | None = None  # the type and reliability subscribed to
        self._fault = ""
        seen = hri_publisher(self, self.settings.face)
        recorded = picture_publisher(self) if self.settings.record.pictures else lambda source: source
        self._watcher = Watcher(
            self.settings.camera, self.settings.face, lambda: recorded(self._open_source()), self.send, seen
        )
        if self.settings.camera.source == "topic":
            try:
                validate_topic_name(self.settings.camera.topic)
                self.create_timer(0.25, self._match_publisher)
            except NameValidationException:
                self._fault = f"camera.topic {self.settings.camera.topic!r} is not a valid ROS topic name"

    def _open_source(self) -> Source:
        from perception.camera import LoopedVideo, Webcam

        camera = self.settings.camera
        if camera.source == "topic":
            return self._mailbox
        return LoopedVideo(camera.video) if camera.source == "video" else Webcam(camera.device)

    def _match_publisher(self) -> None:
        """Match the publisher's type and QoS. Reliable is preferred: best effort drops large images."""
        topic = self.resolve_topic_name(self.settings.camera.topic)
        drivers = [one for one in self.get_publishers_info_by_topic(topic) if one.topic_type in _IMAGE_TYPES]
        offered = None
        if drivers and not self._watcher.paused:
            reliable = all(one.qos_profile.reliability == ReliabilityPolicy.RELIABLE for one in drivers)
            reliability = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
            offered = _IMAGE_TYPES[drivers[0].topic_type], reliability
        if offered == self._offered:
            return
        if self._images is not None:
            self.destroy_subscription(self._images)
        self._offered, self._images = offered, None
        if offered is not None:
            qos = QoSProfile(depth=1, reliability=offered[1])
            take = functools.partial(self._on_image, offered[0])
            self._images = self.create_subscription(offered[0], topic, take, qos, raw=True)

    def _on_image(self, kind: Any, data: bytes) -> None:
        self._mailbox.put(functools.partial(_decode, kind, data))

    def receive(self, message: bt.Message) -> None:
        stale = message.stamp.source and self.now() - message.t > _STALE_SECONDS
        if not (stale and isinstance(message, bt.Command)):
            self._watcher.take(message)

    def health(self) -> tuple[Level, str]:
        return ("error", self._fault) if self._fault else self._watcher.health

    def close(self) -> None:
        self._watcher.close()
