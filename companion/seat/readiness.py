"""Whether a seat's nodes have all started."""

import buddy_types as bt
from companion.graph import node_set
from companion.settings import Settings

_GATHER_SECONDS = 60.0  # the longest wait for the other nodes


class Readiness:
    """Which of a run's nodes have been heard from."""

    def __init__(self, settings: Settings, now: float) -> None:
        # A child need not wait for the camera or the voice; a script does, so that it misses nothing.
        waits_for_all = bool(settings.play.moves or settings.run.replay)
        self.absent = {
            name
            for name in node_set.whole_graph(settings)
            if waits_for_all or name not in ("face", "voice", "robot")
        }
        self.limit = now + _GATHER_SECONDS

    def take(self, health: bt.Health) -> None:
        if health.level != "starting":
            self.absent.discard(health.node)

    def complete(self, now: float) -> bool:
        return not self.absent or now >= self.limit
