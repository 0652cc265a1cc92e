"""Emotions for any agent. `flame`, `neural` and `act` each have an `EmotionModel`; `cognition` has memory."""

from emotion_core.emotivector import SENSATIONS, Anticipation, Emotivector, sensation
from emotion_core.errors import EmotionError
from emotion_core.model import EmotionModel
from emotion_core.mood import Mood
from emotion_core.occ import EMOTIONS, NEGATIVE, OPPOSITE, POSITIVE

__all__ = [
    "EMOTIONS",
    "NEGATIVE",
    "OPPOSITE",
    "POSITIVE",
    "SENSATIONS",
    "Anticipation",
    "EmotionError",
    "EmotionModel",
    "Emotivector",
    "Mood",
    "sensation",
]
