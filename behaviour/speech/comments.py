"""What the buddy says about each of the child's moves."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Protocol

import buddy_types as bt
from behaviour.empathy.position import is_lost, was_bad
from behaviour.speech.hints import Hints
from behaviour.speech.phrases import Phrasebook
from behaviour.speech.praise import Praise
from behaviour.speech.settings import SpeechSettings
from behaviour.strategies import Strategy
from buddy_types.turns import Turns, TurnState

_TURN_SECONDS = 4.0  # the longest wait from a Situation to the comment on it
_TURNS_BETWEEN_FEELINGS = 6


class Recollection(Protocol):
    """What speech may ask of the memory stage."""

    @property
    def active(self) -> bool:
        """Whether this child is remembered at all."""

    def greeting(self) -> str:
        """A sentence about the last visit, or ""."""

    def recall(self, turn: int, hinted: bool) -> str:
        """A sentence about an earlier move like this turn's, or ""."""


class Comments:
    """Closes each turn exactly once and in order, with its praise, recall and strategy."""

    def __init__(
        self,
        settings: SpeechSettings,
        setup: bt.Setup,
        book: Phrasebook,
        turns: Turns,
        hints: Hints,
        strategies: Mapping[str, Strategy],
        memory: Recollection,
    ) -> None:
        self._book, self._turns, self._hints = book, turns, hints
        self._strategies, self._memory, self._plain = strategies, memory, settings.plain
        self._praises = settings.praise and not settings.plain
        self._marks_exercise = bool(setup.exercise) and settings.hints and not settings.plain
        self._felt_turn = -_TURNS_BETWEEN_FEELINGS  # the latest on which the child's feeling was named
        self.praise = Praise(book)
        self.offered = -1  # the latest turn whose take-back was offered aloud
        self.distress = False

    @property
    def deadline(self) -> float | None:
        """When the earliest open turn is to be closed."""
        turn = self._turns.first()
        return self._due(turn) if turn else None

    def speak(self, now: float) -> Iterator[bt.Speech]:
        """The comments on each turn that is due. A turn with nothing to say closes with an empty text."""
        while (turn := self._turns.first()) and self._due(turn) <= now:
            said = list(self._comments(turn)) or [bt.Speech(kind="procedure", text="")]
            self._turns.close(turn)
            for speech in said:
                yield replace(speech, turn=turn.number, closes_turn=speech is said[-1])

    def _strategy_of(self, turn: TurnState) -> Strategy | None:
        return self._strategies.get(turn.act.strategy or "") if turn.act else None

    def _due(self, turn: TurnState) -> float:
        strategy = self._strategy_of(turn)
        if self._turns.abandoned:
            return turn.due()
        if strategy and strategy.shows_hint and self._hints.is_awaited(turn.number):
            return turn.due() + _TURN_SECONDS
        feedback = strategy is not None and strategy.gives_feedback
        needs_advice = self._praises or self._marks_exercise or self._memory.active or feedback
        needs_act = bool(self._strategies) or not self._plain
        return turn.due(act=_TURN_SECONDS * needs_act, advice=_TURN_SECONDS * needs_advice)

    def _comments(self, turn: TurnState) -> Iterator[bt.Speech]:
        act, strategy, hints = turn.act or bt.Act(), self._strategy_of(turn), self._hints
        recall = self._memory.recall(turn.number, hinted=turn.number in hints.steps)
        if strategy and strategy.shows_hint:
            hints.owe(strategy, turn.number)
        if self._turns.position.paused:
            return
        feedback = strategy is not None and strategy.gives_feedback
        yield from self.praise.speak(turn, self._praises and not feedback, hints.shown.get(turn.number))
        if self._marks_exercise and not feedback and _misses_exercise(turn):
            yield bt.Speech(kind="procedure", text=self._book.say("exercise.missed"))
        # A memory would crowd out a strategy, and is no comfort to a child who is upset or losing.
        losing = turn.judged.judgement != "good" and is_lost(turn.judged)
        if recall and not (self._plain or act.upset or act.strategy or losing or self.distress):
            yield bt.Speech(kind="recall", text=recall)
        if strategy:
            yield self._strategy_speech(strategy, turn, act)

    def _strategy_speech(self, strategy: Strategy, turn: TurnState, act: bt.Act) -> bt.Speech:
        """The strategy's words, after any remark on the child's feeling and before a take-back offer."""
        book, number, position = self._book, turn.number, self._turns.position
        words = (strategy.shows_hint and self._hints.suggest(strategy, number)) or strategy.speak(book, turn)
        speech = bt.Speech(kind="strategy", text=words) if isinstance(words, str) else words
        answered = position.turn > number or (position.turn == number and position.change == "declined")
        if act.takeback and not answered and position.status != "over":
            self.offered = number
            speech = replace(speech, text=f"{speech.text} {book.say('offer.takeback')}")
        # Naming the child's feeling on every turn would nag.
        if act.upset and not self.distress and number >= self._felt_turn + _TURNS_BETWEEN_FEELINGS:
            self._felt_turn = number
            speech = replace(speech, text=f"{book.say('feeling')} {speech.text}")
        return speech


def _misses_exercise(turn: TurnState) -> bool:
    """Whether an exercise's first move was bad, or was slower than an available mate in one or two."""
    situation, hint = turn.judged, turn.hint
    mate_in = (hint.mate or 0) if hint and hint.move != situation.move else 0
    slower = mate_in in (1, 2) and not 0 < (situation.mate or 0) < mate_in
    return situation.ply == 1 and not situation.final and (slower or was_bad(turn))
