"""The words of the four strategies. None claims more than the engine has shown."""

from dataclasses import replace

import buddy_types as bt
from behaviour.speech.phrases import Phrasebook

_LOST = -0.6  # winning chances: about a piece and a pawn down
_LEVEL = 0.2


def outlook(situation: bt.Situation) -> str:
    """How much hope the buddy may honestly give."""
    if situation.final:
        return "over"
    if situation.mate is not None and situation.mate < 0:
        return "mated"
    if situation.state <= _LOST:
        return "far_behind"
    return "behind" if situation.state <= -_LEVEL else "level" if situation.state < _LEVEL else "ahead"


def is_lost(situation: bt.Situation) -> bool:
    """Whether no recovery may be promised."""
    return outlook(situation) in ("mated", "far_behind")


def encouragement(book: Phrasebook, situation: bt.Situation) -> bt.Speech:
    """Comfort that fits the position."""
    return bt.Speech(kind="strategy", text=book.say(f"encourage.{outlook(situation)}"))


def feedback(book: Phrasebook, situation: bt.Situation, advice: bt.Advice | None, offer: bool) -> bt.Speech:
    """Why the move was bad, shown on the board; with no proof, only that there was a better one."""
    explanation = advice.explanation if advice else None
    if explanation:
        squares = (explanation.square,) if explanation.square else ()
        speech = bt.Speech(
            kind="strategy", text=explanation.text, fen=situation.fen, line=explanation.line, squares=squares
        )
    else:
        key = "scaffold.fine" if situation.judgement == "good" else "scaffold.unproven"
        speech = bt.Speech(kind="strategy", text=book.say(key))
    return replace(speech, text=f"{speech.text} {book.say('offer.takeback')}") if offer else speech


def suggestion(book: Phrasebook, hint: bt.Hint, fen: str) -> bt.Speech:
    """The engine's move, with its arrow. In a lost position it is offered as a defence, not as a way out."""
    lost = hint.state <= _LOST or (hint.mate is not None and hint.mate < 0)
    text = " ".join([book.say("suggest.defence" if lost else "suggest.move"), *hint.steps[-1:]])
    return bt.Speech(kind="strategy", text=text, fen=fen, line=(hint.move,))


def hint_step(hint: bt.Hint, step: int, fen: str) -> bt.Speech:
    """Step 0 is the idea, 1 lights the piece and 2 draws the move."""
    return bt.Speech(
        turn=hint.turn,
        kind="hint",
        text=hint.steps[min(step, len(hint.steps) - 1)] if hint.steps else "",
        fen=fen,
        squares=(hint.move[:2],) if step == 1 else (),
        line=(hint.move,) if step >= 2 else (),
    )
