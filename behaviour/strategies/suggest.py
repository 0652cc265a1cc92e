"""Suggesting a good move for the child's next turn."""

import chess

from behaviour.empathy.position import LOST
from behaviour.speech.phrases import Phrasebook
from behaviour.strategies.strategy import PaperStrategy
from buddy_types import Hint, Setup, Situation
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
        return not _ends_game(turn.judged, turn.advice.reply)

    def speak(self, book: Phrasebook, turn: TurnState) -> str:
        """A general tip, for when the engine's move does not come in time."""
        return book.say("suggest.tip")

    def with_hint(self, book: Phrasebook, hint: Hint) -> str:
        """In a lost position the move is offered as a defence, and not as a way out."""
        lost = hint.state <= LOST or (hint.mate is not None and hint.mate < 0)
        return " ".join([book.say("suggest.defence" if lost else "suggest.move"), *hint.steps[-1:]])


def _ends_game(situation: Situation, reply: str | None) -> bool:
    """Whether the buddy's reply leaves the child no move to be suggested."""
    if reply is None:
        return False
    try:
        board = chess.Board(situation.fen)
        board.push_uci(situation.move)
        board.push_uci(reply)
    except ValueError:
        return False
    return board.is_game_over() or board.halfmove_clock >= 100
