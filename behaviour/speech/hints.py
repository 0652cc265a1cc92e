"""Hints for the child's next move: step by step on request, or at once as a strategy's suggestion."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import chess

import buddy_types as bt
from behaviour.speech.phrases import Phrasebook
from behaviour.strategies import Strategy
from buddy_types.turns import Turns, TurnState

_HINT_SECONDS = 4.0  # how long a request waits for the engine's hint
_LAST_STEP = 2  # step 0 is the idea, 1 lights the piece and 2 draws the move


class Hints:
    """Gives the engine's hint once it has come, and remembers how much of it the child has had."""

    def __init__(self, book: Phrasebook, turns: Turns, scripted: bool) -> None:
        self._book, self._turns, self._scripted = book, turns, scripted
        self._to_move: bt.Position | None = None  # the latest position in which the child was to move
        self._request: bt.Command | None = None
        self._owed: tuple[int, Strategy] | None = None  # a suggestion whose hint did not come in time
        self._steps: Counter[int] = Counter()  # how many the child has had, by turn
        self._ideas: set[str] = set()  # that were offered unasked
        self._shown: set[tuple[str, str]] = set()  # the FEN and move of each that was given away

    @property
    def deadline(self) -> float | None:
        """When a request is given up."""
        return self._request.t + _HINT_SECONDS if self._request else None

    def follow(self, position: bt.Position) -> None:
        if position.status == "child":
            self._to_move = position

    def note_shown(self, speech: bt.Speech) -> None:
        """Remember the moves that some words draw on the board."""
        with suppress(ValueError):
            board = chess.Board(speech.fen)
            for uci in speech.line:
                self._shown.add((board.fen(), uci))
                board.push_uci(uci)

    def was_shown(self, turn: TurnState) -> bool:
        """Whether a hint, a suggestion or feedback gave this turn's move away."""
        return (turn.judged.fen, turn.judged.move) in self._shown

    def helped(self, turn: TurnState) -> bool:
        """Whether the child had any help with this turn's move."""
        return turn.number in self._steps or self.was_shown(turn)

    def offer_idea(self, position: bt.Position) -> bt.Speech | None:
        """A hint's first step, unasked, if it gives a reason that she has not heard."""
        hint = self._turns[position.turn].hint
        if hint is None or not hint.reason or hint.turn in self._steps or hint.steps[0] in self._ideas:
            return None
        self._ideas.add(hint.steps[0])
        speech = self._next_step(hint, position.fen)
        return replace(speech, kind="coach", text=f"{self._book.say('hint.finish')} {speech.text}")

    def ask(self, request: bt.Command) -> None:
        self._request = replace(request, turn=request.turn or self._turns.position.turn)

    def speak(self, now: float) -> Iterator[bt.Speech]:
        """A delayed suggestion, and the answer to a hint request, if they are due."""
        position, request = self._turns.position, self._request
        may_move = position.status == "child" and not position.paused
        hint = self._turns[position.turn].hint if may_move else None
        if hint and self._owed and self._owed[0] == hint.turn:
            yield replace(self._suggestion(self._owed[1], hint), turn=hint.turn, kind="hint")
        if request is None:
            return
        its_turn = request.turn == position.turn
        if hint and its_turn:
            self._request = None
            yield self._next_step(hint, position.fen)
        elif request.turn < position.turn or position.paused or (its_turn and not may_move):
            self._request = None
        elif now >= request.t + _HINT_SECONDS:
            self._request = None
            if its_turn:
                yield bt.Speech(turn=position.turn, kind="procedure", text=self._book.say("hint.none"))

    def is_awaited(self, turn: int) -> bool:
        """Whether the hint for the move after this turn has yet to come, and would still be of use."""
        return self._may_suggest(turn) and self._hint_after(turn) is None

    def owe(self, strategy: Strategy, turn: int) -> None:
        """Suggest the move after this turn as soon as its hint comes, unless `suggest` does so first."""
        self._owed = turn + 1, strategy

    def suggest(self, strategy: Strategy, turn: int) -> bt.Speech | None:
        """The suggestion for the move after this turn, if its hint has come."""
        hint = self._hint_after(turn) if self._may_suggest(turn) else None
        return self._suggestion(strategy, hint) if hint else None

    def _may_suggest(self, turn: int) -> bool:
        """Whether it is not too late to suggest the next move. In a scripted game it never is."""
        position = self._turns.position
        to_come = position.turn <= turn or (position.turn == turn + 1 and position.status == "child")
        return not position.paused and (self._scripted or (to_come and position.status != "over"))

    def _hint_after(self, turn: int) -> bt.Hint | None:
        """The hint for the next move, once the buddy's reply has been seen and said."""
        return self._turns[turn + 1].hint if self._to_move and self._to_move.turn == turn + 1 else None

    def _suggestion(self, strategy: Strategy, hint: bt.Hint) -> bt.Speech:
        self._owed, self._steps[hint.turn] = None, _LAST_STEP
        text, fen = strategy.with_hint(self._book, hint), self._to_move.fen if self._to_move else ""
        self._shown.add((fen, hint.move))
        return bt.Speech(kind="strategy", text=text, fen=fen, line=(hint.move,))

    def _next_step(self, hint: bt.Hint, fen: str) -> bt.Speech:
        step = self._steps[hint.turn]
        self._steps[hint.turn] += 1
        if step >= _LAST_STEP:
            self._shown.add((fen, hint.move))
        return bt.Speech(
            turn=hint.turn,
            kind="hint",
            text=hint.steps[min(step, len(hint.steps) - 1)] if hint.steps else "",
            fen=fen,
            squares=(hint.move[:2],) if step == 1 else (),
            line=(hint.move,) if step >= _LAST_STEP else (),
        )
