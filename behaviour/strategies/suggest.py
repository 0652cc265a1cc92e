"""Suggesting a good move for the child's next turn."""

from behaviour.empathy.position import LOST, reply_ends_game
from behaviour.speech.phrases import Phrasebook
from behaviour.speech.remark import length
from behaviour.strategies.strategy import PaperStrategy
from buddy_types import Hint, Setup
from buddy_types.turns import TurnState


class Suggest(PaperStrategy):
    name = "suggest"
    summary = "suggested a move"
    shows_hint = True

    def applies(self, turn: TurnState, setup: Setup) -> bool:
        if turn.judged.final or turn.advice is None:  # no advice means no engine, so no hint either
            return False
        if setup.script:
            return len(setup.script) > turn.judged.ply + 1
        return not reply_ends_game(turn)

    def speak(self, book: Phrasebook, turn: TurnState) -> str:
        """A general tip, for when the engine's move does not come in time."""
        return book.say("suggest.tip")

    def with_hint(self, book: Phrasebook, hint: Hint) -> str:
        """In a lost position the move is offered as a defence, and not as a way out."""
        lost = hint.state <= LOST or (hint.mate is not None and hint.mate < 0)
        move = " ".join(hint.steps[-1:])
        with book.within(book.room - length(move)):
            text = f"{book.say('suggest.defence' if lost else 'suggest.move')} {move}"
        return text if length(text) <= book.room else move
