"""Scaffolding: feedback on the child's move, and the offer to play a bad one again."""

from behaviour.empathy.position import was_bad
from behaviour.speech.phrases import Phrasebook
from behaviour.strategies.strategy import PaperStrategy
from buddy_types import Setup, Speech
from buddy_types.turns import TurnState


class Scaffold(PaperStrategy):
    name = "scaffold"
    summary = "explained the move and offered to take it back"
    gives_feedback = explains = True

    def applies(self, turn: TurnState, setup: Setup) -> bool:
        return not turn.judged.final and was_bad(turn)

    def applies_on_request(self, turn: TurnState, setup: Setup) -> bool:
        return not turn.judged.final  # the operator can have feedback on a good move too

    def offers_takeback(self, turn: TurnState) -> bool:
        return was_bad(turn)

    def speak(self, book: Phrasebook, turn: TurnState) -> Speech | str:
        """Why the move was bad, shown on the board. With no explanation, only a general remark."""
        if turn.advice and (why := turn.advice.explanation):
            squares = (why.square,) if why.square else ()
            return Speech(kind="strategy", text=why.text, fen=turn.judged.fen, line=why.line, squares=squares)
        return book.say("scaffold.fine" if turn.judged.judgement == "good" else "scaffold.unproven")
