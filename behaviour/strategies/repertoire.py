"""The strategies of one game. A plug-in's is wrapped, so that no fault in it reaches the child."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

import buddy_types as bt
from behaviour.empathy.settings import MAX_WINDOW, EmpathySettings
from behaviour.speech.phrases import Phrasebook, Phrases, language_phrases, read_phrases
from behaviour.strategies.encourage import Encourage
from behaviour.strategies.strategy import Strategy
from buddy_types.registry import STRATEGIES, Part, PartFactory
from buddy_types.turns import TurnState

T = TypeVar("T")


def repertoire(
    settings: EmpathySettings, language: str, factory: PartFactory, quiet: bool = False
) -> dict[str, Strategy]:
    """The strategies that `empathy.strategies` names, less any plug-in that fails to start.

    Several stages build them. All but one pass `quiet`, so that a failure is reported once.
    """
    strategies = {}
    for name in settings.strategy_names:
        part = STRATEGIES[name]
        try:
            strategy: Strategy = factory.create(part, settings)
            strategies[name] = _Guarded(part, strategy, language, factory) if part.packages else strategy
        except bt.PluginError as error:
            if not quiet:
                factory.warn(f"{error}. The game goes on without that strategy")
    return strategies


def _own_phrases(strategy: Strategy, language: str) -> Phrases:
    if strategy.phrases is None:
        return {}
    if not (path := Path(strategy.phrases, f"{language}.yaml")).is_file():
        raise bt.InputError(f"it has no words in this language, since there is no {path}")
    return read_phrases(path)


class _Guarded(Strategy):
    """Wraps a plug-in strategy. A fault disables it, and an encouragement replaces any speech still due."""

    def __init__(self, part: Part, strategy: Strategy, language: str, factory: PartFactory) -> None:
        self._part, self._strategy, self._warn = part, strategy, factory.warn
        self._failed = False
        self._trial_book = Phrasebook(language_phrases(language), random.Random(0))
        with part.guard("failed to start"):
            if not isinstance(strategy, Strategy):
                raise bt.InputError("it is not a subclass of behaviour.strategies.Strategy")
            self._phrases, self.window = _own_phrases(strategy, language), float(strategy.window)
            if not 0 < self.window <= MAX_WINDOW:
                raise bt.InputError(f"its window must be above 0 and up to {MAX_WINDOW} seconds")
            self.weak_reply, self.shows_hint = strategy.weak_reply, strategy.shows_hint
            self.gives_feedback, self.explains = strategy.gives_feedback, strategy.explains

    def _attempt(self, call: Callable[[], T]) -> T | None:
        if self._failed:
            return None
        try:
            with self._part.guard():
                return call()
        except bt.PluginError as error:
            self._failed = True
            self._warn(f"{error}. The game goes on without that strategy")
            return None

    def _words(self, book: Phrasebook, turn: TurnState) -> bt.Speech:
        words = self._strategy.speak(book.with_phrases(self._phrases), turn)
        fields = vars(words) if isinstance(words, bt.Speech) else {"text": words}
        speech = msgspec.convert(fields | {"kind": "strategy"}, bt.Speech)
        if not speech.text.strip():
            raise bt.InputError("it had nothing to say")
        return speech

    def _can_happen(self, applies: Callable[[], bool], turn: TurnState) -> bool:
        """Whether it applies. Its speech is built first, so that one which cannot speak is never chosen."""
        if self.weak_reply and not (turn.advice and turn.advice.gift):
            return False
        return bool(self._attempt(lambda: applies() and self._words(self._trial_book, turn)))

    def applies(self, turn: TurnState, setup: bt.Setup) -> bool:
        return self._can_happen(lambda: self._strategy.applies(turn, setup), turn)

    def applies_on_request(self, turn: TurnState, setup: bt.Setup) -> bool:
        return self._can_happen(lambda: self._strategy.applies_on_request(turn, setup), turn)

    def offers_takeback(self, turn: TurnState) -> bool:
        return bool(self._attempt(lambda: bool(self._strategy.offers_takeback(turn))))

    def speak(self, book: Phrasebook, turn: TurnState) -> bt.Speech | str:
        return self._attempt(lambda: self._words(book, turn)) or Encourage(EmpathySettings()).speak(
            book, turn
        )

    def with_hint(self, book: Phrasebook, hint: bt.Hint) -> str:
        own = book.with_phrases(self._phrases)
        return self._attempt(lambda: str(self._strategy.with_hint(own, hint))) or super().with_hint(
            book, hint
        )
