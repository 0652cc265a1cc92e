"""The appraisal models by name, each restored from the state saved in the child's profile."""

import logging
import math
from collections.abc import Callable
from typing import TypeVar

import msgspec

from behaviour.appraisal.model import Appraisal, AppraisalModel, GameEvent
from behaviour.appraisal.settings import AppraisalSettings
from buddy_types import Feeling, GameStart, InputError, Manner, PluginError
from buddy_types.registry import APPRAISAL_MODELS, PartFactory

T = TypeVar("T")
_FALLBACK = "flame"


def restore(start: GameStart, key: str, build: Callable[[str | None], T]) -> tuple[T, bool]:
    """Build from a stored note, and say whether it may be overwritten. An unreadable note is kept."""
    fresh = build(None)  # first, so that a lab's faulty file is not taken for a faulty note
    if note := start.profile.note(key):
        try:
            return build(note), True
        except (ValueError, PluginError) as error:
            logging.getLogger(__name__).warning("the note %s is left as it is, and not used: %s", key, error)
            return fresh, False
    return fresh, True


class ChosenModel:
    """The model that `appraisal.model` names. If that is a plug-in and it fails, FLAME takes over."""

    def __init__(self, settings: AppraisalSettings, start: GameStart, factory: PartFactory) -> None:
        self._settings, self._seed, self._factory = settings, start.seed, factory
        self._part = APPRAISAL_MODELS[settings.model]
        try:
            self._model, self._saves = restore(start, f"appraisal.{settings.model}", self._create)
        except PluginError as error:
            self._fall_back(error)

    def appraise(self, event: GameEvent) -> Appraisal:
        if event.kind == "concern" and not getattr(self._model, "takes_concern", False):
            return self.fade(event.t)
        return self._use(lambda: _checked(self._model.appraise(event)))

    def fade(self, t: float) -> Appraisal:
        return self._use(lambda: _checked(self._model.fade(t)))

    def dump(self) -> str:
        """The model's state, to store in the child's profile; empty to keep the stored one."""
        return self._use(lambda: msgspec.convert(self._model.dump(), str) if self._saves else "")

    def _create(self, saved: str | None) -> AppraisalModel:
        model: AppraisalModel = self._factory.create(self._part, self._settings, seed=self._seed, saved=saved)
        return model

    def _fall_back(self, error: PluginError) -> None:
        self._factory.warn(f"{error}. The model {_FALLBACK!r} appraises the rest of this game")
        self._part = APPRAISAL_MODELS[_FALLBACK]
        self._model, self._saves = self._create(None), False

    def _use(self, call: Callable[[], T]) -> T:
        try:
            with self._part.guard():
                return call()
        except PluginError as error:
            self._fall_back(error)
            return call()


def _checked(felt: Appraisal) -> Appraisal:
    """The appraisal with its values checked and converted to the types of a message."""
    feelings = [
        Feeling(name=str(f.name), intensity=float(f.intensity), why=str(f.why)) for f in felt.feelings
    ]
    if not math.isfinite(felt.mood + sum(feeling.intensity for feeling in feelings)):
        raise InputError("its mood and intensities must be finite numbers")
    manner = felt.manner and msgspec.convert(felt.manner, Manner)
    return Appraisal(feelings=tuple(feelings), mood=float(felt.mood), manner=manner)
