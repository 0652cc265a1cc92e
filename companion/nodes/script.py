"""Plays the child's side of a scripted game."""

import buddy_types as bt
from companion.nodes.base import BuddyNode
from companion.seat.seat import Seat

_RETRY_SECONDS = 2.0


class ScriptNode(BuddyNode):
    """Makes the script's next move once it is the child's turn and the pace allows."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("script", seat)
        self._start: bt.GameStart | None = None
        self._position: bt.Position | None = None
        self._sent: tuple[int, int] | None = None
        self._moved_at = 0.0

    def receive(self, message: bt.Message) -> None:
        if isinstance(message, bt.GameStart):
            self._start = message
            self._moved_at = self.now()
        elif isinstance(message, bt.Position):
            self._position = message

    def deadline(self) -> float | None:
        start, position = self._start, self._position
        if not start or not position or position.game != start.game or position.status != "child":
            return None
        if position.paused or len(position.moves) >= len(start.setup.script):
            return None
        unanswered = self._sent == (position.game, position.turn)
        return self._moved_at + (_RETRY_SECONDS if unanswered else self.settings.play.pace)

    def wake(self) -> None:
        start, position = self._start, self._position
        assert start is not None and position is not None
        self._sent, self._moved_at = (position.game, position.turn), self.now()
        self.send(
            bt.Move(game=position.game, turn=position.turn, uci=start.setup.script[len(position.moves)])
        )
