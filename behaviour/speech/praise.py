"""Praise for a move that earned it."""

import buddy_types as bt
from behaviour.empathy.position import was_bad
from behaviour.speech.phrases import Phrasebook
from buddy_types.turns import TurnState


class Praise:
    """Never says the same twice running, and never claims that the child spotted a move that was shown."""

    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._gift_turn = -1  # the latest turn that began with a weak move of the buddy's
        self._last = ""

    def follow(self, position: bt.Position) -> None:
        if position.gift:
            self._gift_turn = position.turn

    def speak(self, turn: TurnState, wanted: bool, shown: str | None) -> list[bt.Speech]:
        """The praise for a turn, if any. `shown` is the move that a hint gave away."""
        last, self._last = self._last, self._earned(turn, shown) if wanted else ""
        if self._last in ("", last):
            return []
        return [bt.Speech(kind="praise", text=self._last, squares=(turn.judged.move[2:4],))]

    def _earned(self, turn: TurnState, shown: str | None) -> str:
        praise = turn.advice.praise if turn.advice else None
        took_piece = turn.judged.captures.child not in (None, "pawn") and not was_bad(turn)
        if not (praise or (took_piece and turn.number == self._gift_turn)):
            return ""
        if shown == turn.judged.move:
            return self._book.say("praise.shown")
        return praise.text if praise else self._book.say("praise.gift")
