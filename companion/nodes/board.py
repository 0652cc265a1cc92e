"""The board node: the child's moves on a DGT board."""

import buddy_types as bt
from companion.devices.board.watching import GameBoard
from companion.nodes.base import BuddyNode, Level
from companion.seat.seat import Seat


class BoardNode(BuddyNode):
    """Follows the game on the board, and says where the two differ."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("board", seat)
        self._board = GameBoard(self.settings.board, self.send)

    def receive(self, message: bt.Message) -> None:
        if isinstance(message, bt.Position):
            self._board.follow(message)

    def health(self) -> tuple[Level, str]:
        health = self._board.health()
        return health.level, health.text

    def close(self) -> None:
        self._board.close()
