"""A strategy: the buddy asks the child to take some slow breaths with it."""

from dataclasses import dataclass
from pathlib import Path

from behaviour.strategies import Phrasebook, Strategy, TurnState
from buddy_types import Setup


class Breathe(Strategy):
    summary = "took some slow breaths with the child"
    window = 8.0
    phrases = Path(__file__).with_name("phrases")

    @dataclass(frozen=True)
    class Settings:
        breaths: int = 3

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def applies(self, turn: TurnState, setup: Setup) -> bool:
        return not turn.judged.final and turn.judged.state < 0

    def speak(self, book: Phrasebook, turn: TurnState) -> str:
        return book.say("breathe", count=str(self.settings.breaths))
