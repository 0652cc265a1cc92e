"""Playing a weak move on purpose, so that the child can win a piece."""

from behaviour.empathy.position import reply_ends_game
from behaviour.speech.phrases import Phrasebook
from behaviour.strategies.strategy import PaperStrategy
from buddy_types import Setup
from buddy_types.turns import TurnState


class WeakMove(PaperStrategy):
    name = "weak_move"
    summary = "chose to play a weak move"
    weak_reply = True

    def applies(self, turn: TurnState, setup: Setup) -> bool:
        buddy_replies = not turn.judged.final and (not setup.script or len(setup.script) > turn.judged.ply)
        return (
            buddy_replies
            and not (setup.script and reply_ends_game(turn))
            and turn.advice is not None
            and turn.advice.gift is not None
            and not turn.advice.resign
        )

    def speak(self, book: Phrasebook, turn: TurnState) -> str:
        return book.say("weak_move")
