"""The cognition model's errors."""

from emotion_core.errors import EmotionError


class CognitionError(EmotionError):
    """A chromosome, percept, rule, memory or goal that cannot be used."""


class IncoherenceError(CognitionError):
    """A fact or rule that contradicts what is known. The knowledge base is left as it was."""
