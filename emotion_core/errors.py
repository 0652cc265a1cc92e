"""The error that the library raises for input it cannot use."""


class EmotionError(ValueError):
    """An argument, a rule or a saved model is unusable; the message names the cause."""
