"""DGT's serial protocol, as far as reading the pieces needs it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

BAUD = 9600

# Commands are one byte each. Only these two are ever sent: some others change the board's stored settings.
SEND_BOARD = 0x42
SEND_UPDATES = 0x44

BOARD_DUMP = 0x86
FIELD_UPDATE = 0x8E

# By piece code. The last three are the markers that show a result, which count as empty squares.
_LETTERS = ("", *"PRNBKQprnbkq", "", "", "")
_HEADER = 3
_SIZES = {BOARD_DUMP: _HEADER + 64, FIELD_UPDATE: _HEADER + 2}


@dataclass(frozen=True)
class Dump:
    """The whole board: FEN letters from a1 to h8, and "" for an empty square."""

    letters: tuple[str, ...]


@dataclass(frozen=True)
class Update:
    """One square, numbered as python-chess does, has changed."""

    square: int
    letter: str


@dataclass(frozen=True)
class Noise:
    """Bytes were dropped, and an update may have been among them."""


def frame(message_id: int, payload: bytes) -> bytes:
    """A message: its id, then its whole length in two 7-bit bytes."""
    return bytes([message_id, *divmod(_HEADER + len(payload), 128)]) + payload


def encode_dump(letters: Sequence[str]) -> bytes:
    """The message that a board sends for `SEND_BOARD`."""
    return frame(BOARD_DUMP, bytes(_LETTERS.index(letters[field ^ 56]) for field in range(64)))


def encode_update(square: int, letter: str) -> bytes:
    """The message that a board sends when a square changes."""
    return frame(FIELD_UPDATE, bytes([square ^ 56, _LETTERS.index(letter)]))


class Decoder:
    """Parses a byte stream into messages. With no checksum, it resyncs at each byte with its top bit set."""

    def __init__(self) -> None:
        self._message = bytearray()

    def feed(self, data: bytes) -> Iterator[Dump | Update | Noise]:
        """The messages that these bytes complete."""
        message = self._message
        for byte in data:
            if byte & 0x80:
                if message:
                    yield Noise()
                message[:] = [byte]
            elif not message:
                yield Noise()
            else:
                message.append(byte)
                if len(message) >= _HEADER:
                    yield from self._finish(message)

    def _finish(self, message: bytearray) -> Iterator[Dump | Update | Noise]:
        size = message[1] << 7 | message[2]
        if size < _HEADER or _SIZES.get(message[0], size) != size:
            message.clear()
            yield Noise()
        elif len(message) == size:
            message_id, payload = message[0], bytes(message[_HEADER:])
            message.clear()
            if message_id == BOARD_DUMP and max(payload) < len(_LETTERS):
                yield Dump(tuple(_LETTERS[payload[square ^ 56]] for square in range(64)))
            elif message_id == FIELD_UPDATE and payload[0] < 64 and payload[1] < len(_LETTERS):
                yield Update(payload[0] ^ 56, _LETTERS[payload[1]])
            elif message_id in _SIZES:
                yield Noise()
