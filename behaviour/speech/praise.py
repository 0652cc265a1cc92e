"""Praise for a move that earned it."""

import buddy_types as bt
from behaviour.empathy.position import was_bad
from behaviour.speech.phrases import Phrasebook
from buddy_types.turns import TurnState

_PAID_FOR = ("wins_piece", "forces_mate")  # still true if the buddy takes the piece that moved


class Praise:
    """Never claims that the child spotted a move that was shown, or praises one that the reply refutes."""

    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._gift_turn = -1  # the latest turn that began with a weak move of the buddy's
        self._last = "", -1  # the latest kind that was earned, and its turn

    def follow(self, position: bt.Position) -> None:
        if position.gift:
            self._gift_turn = position.turn

    def speak(self, turn: TurnState, reply: bt.Position | None, shown: bool) -> bt.Speech | None:
        """The praise for a turn, if any. `shown`: the buddy gave the move away."""
        praise, square = turn.advice.praise if turn.advice else None, turn.judged.move[2:4]
        took_piece = turn.judged.captures.child not in (None, "pawn") and not was_bad(turn)
        if not (praise or (took_piece and turn.number == self._gift_turn)):
            return None
        kind = praise.kind if praise else "wins_piece"
        last, self._last = self._last, (kind, turn.number)
        taken = reply is not None and reply.moves[-1][2:4] == square
        if (taken and kind not in _PAID_FOR) or (kind != "wins_piece" and last == (kind, turn.number - 1)):
            return None
        text = (
            self._book.say("praise.shown")
            if shown
            else praise.text
            if praise
            else self._book.say("praise.gift")
        )
        return bt.Speech(kind="praise", text=text, squares=() if taken else (square,))
