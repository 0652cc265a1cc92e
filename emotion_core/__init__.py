"""Emotions for any agent. The models are the subpackages `flame`, `neural`, `act` and `cognition`."""

from emotion_core.emotivector import SENSATIONS, Anticipation, Emotivector, sensation
from emotion_core.errors import EmotionError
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
    "Emotivector",
    "Mood",
    "sensation",
]
