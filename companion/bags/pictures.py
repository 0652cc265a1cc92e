"""Camera topics in a recording."""

import collections
import contextlib
import dataclasses
import heapq
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rosbags.typesys import Stores, get_typestore

import buddy_types as bt
from companion.bags.codec import deserialise
from companion.bags.recording import Recording
from companion.bags.storage import Topic
from companion.graph.wiring import NAMESPACE, PICTURES
from companion.settings import Settings

if TYPE_CHECKING:
    from perception.arrays import Frame

_RAW, _COMPRESSED = "sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"


def picture_topic() -> Topic:
    """The topic on which `record.pictures` records the camera."""
    return Topic(
        f"{NAMESPACE}/{PICTURES}",
        _COMPRESSED,
        get_typestore(Stores.ROS2_HUMBLE).generate_msgdef(_COMPRESSED, 2)[0],
    )


def camera_topic(recording: Recording, name: str = "") -> Topic | None:
    """The image topic of that name, or else the one with most messages, preferring any to a depth image."""
    counts = collections.Counter(
        {t: n for t, n in recording.counts().items() if t.type in (_RAW, _COMPRESSED)}
    )
    if name and name not in (names := sorted(topic.name for topic in counts)):
        raise bt.InputError(
            f"{recording.path} has no image topic {name}; it has {', '.join(names) or 'none'}"
        )
    return max(counts, key=lambda t: (t.name == name, "depth" not in t.name.lower(), counts[t]), default=None)


def frames(recording: Recording, camera: Topic) -> Iterator[tuple[float, "Frame"]]:
    """A topic's pictures, each with the time at which it was recorded."""
    from perception.ros_images import frame_from_compressed, frame_from_image

    for topic, time, data in recording.raw():
        if topic.name != camera.name:
            continue
        image = deserialise(topic, data)
        try:
            if topic.type == _COMPRESSED:
                yield time / 1e9, frame_from_compressed(image.data, image.format)
            else:
                yield (
                    time / 1e9,
                    frame_from_image(image.encoding, image.width, image.height, image.step, image.data),
                )
        except bt.InputError as error:
            raise bt.InputError(f"{recording.path}, {topic.name}: {error}") from None


def with_faces_seen_again(
    recording: Recording, camera: Topic, settings: Settings
) -> Iterator[tuple[float, bt.Message]]:
    """A recording's messages, with face features read anew from its pictures."""
    from perception import FaceReader

    def faces() -> Iterator[tuple[float, bt.Message]]:
        with contextlib.closing(FaceReader(settings.face)) as reader:
            for seq, (t, frame) in enumerate(frames(recording, camera), 1):
                yield (
                    t,
                    dataclasses.replace(
                        reader.read(t, frame), stamp=bt.Stamp(source="pictures", seq=seq, t=t)
                    ),
                )

    others = ((t, message) for t, message in recording.timed() if not isinstance(message, bt.FaceFeatures))
    return heapq.merge(others, faces(), key=lambda timed: timed[0])
