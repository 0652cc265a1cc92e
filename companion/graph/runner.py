"""Runs one stage through its games: the same object live, after a crash and in replay."""

import dataclasses
import logging
import zlib
from collections.abc import Callable

import msgspec

import buddy_types as bt
from companion.graph.wiring import TOPICS, NodeSpec
from companion.settings import Settings

log = logging.getLogger(__name__)

TICK = "tick"
Identity = tuple[str, str, int]  # topic, source, seq


@dataclasses.dataclass(frozen=True, kw_only=True)
class Taken(bt.Stamp):
    """An input's stamp as a stage sees it: `t` is when the stage took it."""

    sent: float = 0.0


def identity(message: bt.Message) -> Identity:
    """What tells a message from all others. One from outside the graph is known by its content."""
    if isinstance(message, bt.Tick):
        return TICK, "", 0
    stamp = message.stamp
    return (
        TOPICS[type(message)],
        stamp.source,
        stamp.seq if stamp.source else zlib.crc32(msgspec.json.encode(message)),
    )


def _raise(error: Exception) -> None:
    raise error


class Runner:
    """Builds the stage anew for each game, gives it the time, and stamps what it sends."""

    def __init__(
        self,
        spec: NodeSpec,
        settings: Settings,
        on_error: Callable[[Exception], None] = _raise,
        warn: Callable[[str], None] = log.warning,
    ) -> None:
        self.spec = spec
        self.game = 0
        self.seq = 0
        self.now = 0.0
        self._settings, self._on_error, self._warn = settings, on_error, warn
        self._stage: bt.Stage | None = None
        self._stuck = False

    @property
    def deadline(self) -> float | None:
        """When the stage next wants a tick."""
        return None if self._stage is None or self._stuck else self._stage.deadline

    def is_early(self, message: bt.Message) -> bool:
        """Whether a message arrived before its game's GameStart, and must wait for it."""
        return (
            isinstance(message, bt.GameMessage)
            and not isinstance(message, bt.GameStart)
            and message.game > self.game
        )

    def wants(self, message: bt.Message) -> bool:
        """Whether a message starts a newer game or belongs to this one. Game 0 means whichever is on."""
        if isinstance(message, bt.GameStart):
            return message.game > self.game
        return self.game > 0 and getattr(message, "game", 0) in (0, self.game)

    def take(self, message: bt.Message, t: float) -> list[bt.Message]:
        """Give the stage one input at time `t`, and return its stamped outputs."""
        self.now = max(self.now, t)
        stamp = message.stamp
        taken = Taken(source=stamp.source, seq=stamp.seq, t=self.now, sent=stamp.t or self.now)
        outputs: list[bt.Message] = []
        try:
            if isinstance(message, bt.GameStart):
                self.game, self._stage = message.game, None
                self._stage = self.spec.build(self._settings, message, self._warn)
            if self._stage is not None:
                for output in self._stage.step(dataclasses.replace(message, stamp=taken)):
                    outputs.append(self._stamped(output))
        except Exception as error:
            self._on_error(error)
        self._stuck = False
        if isinstance(message, bt.Tick):  # a deadline that a tick did not move would spin for ever
            self._stuck = self.deadline is not None and self.deadline <= self.now
        return outputs

    def _stamped(self, output: bt.Message) -> bt.Message:
        self.seq += 1
        stamp = bt.Stamp(source=self.spec.name, seq=self.seq, t=self.now)
        if isinstance(output, bt.GameMessage):
            return dataclasses.replace(output, stamp=stamp, game=self.game)
        return dataclasses.replace(output, stamp=stamp)
