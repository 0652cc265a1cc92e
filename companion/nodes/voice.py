"""The voice node: speech aloud, and the lips that go with it."""

import buddy_types as bt
from companion.devices.voice.voice import Voice
from companion.nodes.base import BuddyNode, Level
from companion.seat.seat import Seat


class VoiceNode(BuddyNode):
    """Speaks each Speech message aloud, unless it is outdated by then."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("voice", seat)
        self._voice = Voice(self.settings.voice, self.send, self.settings.play.language)

    def receive(self, message: bt.Message) -> None:
        self._voice.take(message, age=self.now() - message.t if message.stamp.source else 0.0)

    def health(self) -> tuple[Level, str]:
        health = self._voice.health()
        return health.level, health.text

    def close(self) -> None:
        self._voice.close()
