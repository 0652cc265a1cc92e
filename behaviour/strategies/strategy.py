"""What a strategy is: when it applies, its reward window, its words, and what it does to the game."""

from abc import ABC, abstractmethod
from pathlib import Path

from behaviour.empathy.settings import EmpathySettings
from behaviour.speech.phrases import Phrasebook
from buddy_types import Hint, Setup, Speech
from buddy_types.turns import TurnState


class Strategy(ABC):
    """One way of helping. Several stages each build their own, so it should keep no state.

    A turn always has its situation, as `turn.judged`. Its `advice` is None if the engine has not answered.
    """

    summary = ""  # what the buddy did, for transcripts, as in "encouraged the child"
    window = 5.0  # seconds from its choice to the reading that rewards it
    phrases: Path | None = None  # a folder with its own phrases, a file for each language, as in `en.yaml`
    weak_reply = False  # the buddy answers with the weak move in `turn.advice.gift`
    gives_feedback = False  # it speaks of the move itself, so it waits for the advice and replaces praise
    explains = False  # its words are the coach's explanation, which the coach then does not repeat
    shows_hint = False  # it waits for the buddy's reply, and then says `with_hint` in place of `speak`

    def applies(self, turn: TurnState, setup: Setup) -> bool:
        """Whether the policy may choose it after this move. By default, unless the move ended the game."""
        return not turn.judged.final

    def applies_on_request(self, turn: TurnState, setup: Setup) -> bool:
        """Whether the operator may force this strategy after this move."""
        return self.applies(turn, setup)

    def offers_takeback(self, turn: TurnState) -> bool:
        """Whether the child may then play the move again."""
        return False

    @abstractmethod
    def speak(self, book: Phrasebook, turn: TurnState) -> Speech | str:
        """Its words. A `Speech` can also show arrows and squares on the board."""

    def with_hint(self, book: Phrasebook, hint: Hint) -> str:
        """The words that go with the arrow of the engine's move, for one that `shows_hint`."""
        return " ".join(hint.steps[-1:])


class PaperStrategy(Strategy):
    """One of the four of Leite et al., whose windows are the settings in `empathy.windows`."""

    Settings = EmpathySettings
    name: str

    def __init__(self, settings: EmpathySettings) -> None:
        self.window = settings.window(self.name)
