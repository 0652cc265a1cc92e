"""The graph's stages, run in one thread: every message reaches its subscribers at once."""

import collections
import dataclasses
import logging
from collections.abc import Callable, Collection, Iterable

import buddy_types as bt
from companion.graph.runner import Runner
from companion.graph.wiring import STAGES
from companion.settings import Settings

log = logging.getLogger(__name__)


class Pipeline:
    """All stages, or those named, with ticks at exactly their deadlines."""

    def __init__(
        self,
        settings: Settings,
        stages: Collection[str] = tuple(STAGES),
        warn: Callable[[str], None] = log.warning,
    ) -> None:
        self.now = 0.0
        self._runners = [Runner(spec, settings, warn=warn) for name, spec in STAGES.items() if name in stages]

    @classmethod
    def continuing(cls, settings: Settings, runners: Iterable[Runner]) -> "Pipeline":
        """A pipeline that continues from these runners' current state."""
        pipeline = cls(settings, ())
        pipeline._runners = list(runners)
        return pipeline

    @property
    def deadline(self) -> float | None:
        """When a stage next wants a tick."""
        return bt.earliest(*(runner.deadline for runner in self._runners))

    def advance(self, t: float) -> list[bt.Message]:
        """Let time pass until `t`, and return what the stages publish meanwhile."""
        published: list[bt.Message] = []
        while (due := self.deadline) is not None and due <= t:
            self.now = max(self.now, due)
            runner = next(runner for runner in self._runners if runner.deadline == due)
            published += self._spread(runner.take(bt.Tick(), self.now))
        self.now = max(self.now, t)
        return published

    def feed(self, message: bt.Message, t: float) -> list[bt.Message]:
        """Publish a message from outside at time `t`, and return all that is published, itself included."""
        published = self.advance(t)
        message = dataclasses.replace(message, stamp=dataclasses.replace(message.stamp, t=self.now))
        return published + self._spread([message]) + self.advance(self.now)

    def _spread(self, messages: list[bt.Message]) -> list[bt.Message]:
        published, pending = [], collections.deque(messages)
        while pending:
            message = pending.popleft()
            published.append(
                dataclasses.replace(message, reaction_ms=None) if isinstance(message, bt.Turn) else message
            )
            for runner in self._runners:
                if type(message) in runner.spec.subscribes and runner.wants(message):
                    pending.extend(runner.take(message, self.now))
        return published
