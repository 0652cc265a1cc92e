"""Checks of the set-up, each of which tries the real thing and says how to fix it."""

from companion.doctor.examine import examine
from companion.doctor.finding import Finding

__all__ = ["Finding", "examine"]
