"""Writes a rosbag2 that can be cut off at any moment."""

import contextlib
from pathlib import Path
from typing import IO

from mcap.writer import CompressionType, Writer

from buddy_types import InputError
from companion import __version__
from companion.bags.folder import QOS, McapFile, write_metadata
from companion.bags.storage import Topic, read_file

_METADATA_SECONDS = 5.0


class BagWriter:
    """Adds one MCAP file to a claimed folder. Any method may raise OSError; then `abandon` it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._parts: list[McapFile] = []
        while (path := folder / f"recording_{len(self._parts)}.mcap").exists():
            self._parts.append(part := McapFile(path.name))  # from before a restart
            with contextlib.suppress(InputError):
                for topic, time, _ in read_file(path):
                    part.count(topic.name, topic.type, time)
        self._parts.append(McapFile(path.name))
        self._file: IO[bytes] = open(path, "xb")  # noqa: SIM115 - closed by close or abandon
        self._writer = Writer(self._file, compression=CompressionType.NONE)
        self._writer.start(profile="ros2", library=f"chess-buddy {__version__}")
        self._channels: dict[Topic, int] = {}
        self._described = (-1, 0)  # the number of channels, and the time, when the metadata was written

    def write(self, topic: Topic, time: int, data: bytes) -> None:
        """Add a serialised message, at a time in nanoseconds."""
        if topic not in self._channels:
            schema = self._writer.register_schema(topic.type, "ros2msg", topic.definition.encode())
            self._channels[topic] = self._writer.register_channel(
                topic.name, "cdr", schema, {"offered_qos_profiles": QOS}
            )
        self._writer.add_message(self._channels[topic], log_time=time, publish_time=time, data=data)
        self._parts[-1].count(topic.name, topic.type, time)

    def flush(self) -> None:
        """Flush to the operating system, so that the data survives if this process is killed."""
        self._writer.flush()
        self._file.flush()
        channels, time = self._described
        if channels != len(self._channels) or self._parts[-1].end > time + _METADATA_SECONDS * 1e9:
            write_metadata(self._folder, self._parts)
            self._described = len(self._channels), self._parts[-1].end

    def close(self) -> None:
        """Add the index and the final counts."""
        self._writer.finish()
        self._file.close()
        write_metadata(self._folder, self._parts)

    def abandon(self) -> None:
        """Close the file without its index, ignoring errors."""
        with contextlib.suppress(OSError):
            self._file.close()
