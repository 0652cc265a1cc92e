"""The pages' node."""

import buddy_types as bt
from companion.nodes.base import BuddyNode, Level
from companion.seat.seat import Seat
from companion.web.server import PageServer


class WebNode(BuddyNode):
    """Shows the run on the pages, and publishes what they ask for."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("web", seat)
        self._server = PageServer(self.settings, self.send, self.now)

    def receive(self, message: bt.Message) -> None:
        self._server.receive(message)

    def health(self) -> tuple[Level, str]:
        return self._server.health()

    def close(self) -> None:
        self._server.close()
