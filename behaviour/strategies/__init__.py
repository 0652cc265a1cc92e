"""The empathic strategies: what the buddy can do for a child who feels bad. Each has a file here."""

from behaviour.speech.phrases import Phrasebook
from behaviour.strategies.strategy import Strategy
from buddy_types.turns import TurnState

__all__ = ["Phrasebook", "Strategy", "TurnState"]
