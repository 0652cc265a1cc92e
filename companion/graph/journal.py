"""A stage's inputs since its game began, so that a killed node comes back exactly as it was."""

import os
import struct
from collections.abc import Iterator
from pathlib import Path

import msgspec

import buddy_types as bt
from buddy_types.whole_files import write_whole
from companion.graph.runner import TICK
from companion.graph.wiring import TOPICS, TYPES

_LENGTH = struct.Struct("<I")


class Entry(msgspec.Struct, array_like=True):
    """One input, with the stage's counters just before it."""

    step: int
    seq: int
    t: float
    topic: str
    data: msgspec.Raw
    seen: dict[str, int] = {}

    def message(self) -> bt.Message:
        return bt.Tick() if self.topic == TICK else msgspec.msgpack.decode(self.data, type=TYPES[self.topic])


class Journal:
    """An append-only file in the run's folder. It lives as long as the run, and needs no version."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: int | None = None
        self.fault = ""

    def entries(self) -> Iterator[Entry]:
        """The entries written before this node restarted. Read them all before adding any."""
        if not self._path.exists():
            return
        data, at, decoder = self._path.read_bytes(), 0, msgspec.msgpack.Decoder(Entry)
        while at + _LENGTH.size <= len(data):
            end = at + _LENGTH.size + _LENGTH.unpack_from(data, at)[0]
            if end > len(data):
                break
            yield decoder.decode(data[at + _LENGTH.size : end])
            at = end
        self._file = os.open(self._path, os.O_WRONLY | os.O_APPEND)
        os.ftruncate(self._file, at)  # drop a partly written last entry

    def add(self, message: bt.Message, t: float, step: int, seq: int, seen: dict[str, int]) -> None:
        """Write an input down before the stage takes it. A new game replaces the old one."""
        new_game = isinstance(message, bt.GameStart)
        data = msgspec.Raw(msgspec.msgpack.encode(message))
        entry = msgspec.msgpack.encode(
            Entry(step, seq, t, TOPICS.get(type(message), TICK), data, seen if new_game else {})
        )
        record = _LENGTH.pack(len(entry)) + entry
        try:
            if new_game:
                self.close()
                write_whole(self._path, record, sync=False)
                self._file, self.fault = os.open(self._path, os.O_WRONLY | os.O_APPEND), ""
            elif self._file is not None and os.write(self._file, record) < len(record):
                raise OSError(0, "No space left on device")
        except OSError as error:
            self.close()
            self.fault = f"cannot keep its journal ({error.strerror}), so it would not survive a crash"

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None
