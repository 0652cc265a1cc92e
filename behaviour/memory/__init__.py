"""The buddy's memory of each child, across games and days."""

from behaviour.memory.child import ChildMemory, describe

__all__ = ["ChildMemory", "describe"]
