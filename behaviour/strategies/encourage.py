"""Encouraging comments. None promises more than the position allows."""

from behaviour.empathy.position import outlook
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
        return book.say(f"encourage.{outlook(turn.judged)}")
