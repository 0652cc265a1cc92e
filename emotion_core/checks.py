"""Validation of numbers and names."""

import difflib
import math
from collections.abc import Collection

from emotion_core.errors import EmotionError

HUGE = 1e12


def within(what: str, value: float, low: float = -HUGE, high: float = HUGE) -> float:
    """The value as a float, if it is a finite number in the range."""
    try:
        if math.isfinite(value) and low <= value <= high:
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise EmotionError(f"{what} must be a number from {low:g} to {high:g}, not {value!r}")


def known(what: str, name: str, names: Collection[str]) -> str:
    """The name, if it is among the known ones."""
    if name in names:
        return name
    near = difflib.get_close_matches(str(name), list(names), n=1)
    advice = f"Did you mean {near[0]!r}?" if near else f"Known: {', '.join(sorted(names)[:30]) or 'none'}."
    raise EmotionError(f"unknown {what} {name!r}. {advice}")


def clip(value: float, low: float = -1.0, high: float = 1.0) -> float:
    """The nearest value in the range."""
    return low if value < low else high if value > high else value
