"""The interface that `flame.Flame`, `neural.NeuralAgent` and `act.BayesAct` share."""

from collections.abc import Mapping
from typing import Protocol, runtime_checkable


@runtime_checkable
class EmotionModel(Protocol):
    """One agent's emotions, which events raise and time fades."""

    def perceive(self, event: str, details: Mapping[str, float] | None = None, /) -> object:
        """Appraise a named event, with any numbers that describe it. The result's type is the model's own."""

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    @property
    def intensities(self) -> dict[str, float]:
        """The emotions felt now, strongest first, each above 0 and at most 1."""

    @property
    def mood(self) -> float:
        """The balance of recent pleasant and unpleasant emotions, from -1 to 1."""
