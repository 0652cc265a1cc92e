"""What the board's sensors show, pieced together from its messages."""

from collections.abc import Iterator

from companion.devices.board.protocol import Decoder, Dump, Update
from game_engine.physical import Placement


class Sensors:
    """Gives a snapshot for each message, once the whole board has been read."""

    def __init__(self) -> None:
        self.is_doubtful = False  # bytes were dropped since the whole board was last read
        self.is_fresh = False  # no square has changed since then
        self.dumps = 0
        self._decoder = Decoder()
        self._letters: list[str] = []

    def feed(self, data: bytes) -> Iterator[Placement]:
        """The snapshots that these bytes complete."""
        for message in self._decoder.feed(data):
            if isinstance(message, Dump):
                self._letters, self.is_doubtful = list(message.letters), False
                self.is_fresh, self.dumps = True, self.dumps + 1
            elif isinstance(message, Update) and self._letters:
                self._letters[message.square], self.is_fresh = message.letter, False
            else:
                self.is_doubtful = True
                continue
            yield Placement.from_letters(self._letters)
