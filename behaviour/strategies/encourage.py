"""Encouraging comments. None promises more than the position allows."""

from behaviour.empathy.position import outlook, reply_ends_game, was_bad
from behaviour.speech.phrases import Phrasebook
from behaviour.strategies.strategy import PaperStrategy
from buddy_types import Setup
from buddy_types.turns import TurnState


class Encourage(PaperStrategy):
    name = "encourage"
    summary = "encouraged the child"

    def applies(self, turn: TurnState, setup: Setup) -> bool:
        return not turn.judged.final or turn.judged.state < 0.5  # a winner needs no comfort

    def speak(self, book: Phrasebook, turn: TurnState) -> str:
        prospects = "over" if reply_ends_game(turn) else outlook(turn.judged)
        return book.say(f"encourage.{'still_ahead' if prospects == 'ahead' and was_bad(turn) else prospects}")
