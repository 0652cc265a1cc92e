"""Reading a physical board: from snapshots and times to moves, take-backs and wrong squares."""

from game_engine.physical.follower import Follower
from game_engine.physical.placement import Mismatch, Placement
from game_engine.physical.reader import Event, Played, Reader, TakenBack, Timing

__all__ = ["Event", "Follower", "Mismatch", "Placement", "Played", "Reader", "TakenBack", "Timing"]
