"""The curves that turn measurements into scores and probabilities."""

import math


def logit(p: float) -> float:
    """The log-odds of a probability, kept finite."""
    p = min(max(p, 0.001), 0.999)
    return math.log(p / (1 - p))


def sigmoid(odds: float) -> float:
    """The probability of some log-odds."""
    return 0.5 + 0.5 * math.tanh(odds / 2)


def ramp(value: float, low: float, high: float) -> float:
    """0 at `low` and 1 at `high`, with a straight line between and flat beyond."""
    return float(min(max((value - low) / (high - low), 0.0), 1.0))
