"""A stage in a live run: takes each message once, in an order that it records, and survives a kill."""

import collections
import logging
from pathlib import Path

import buddy_types as bt
from companion.graph.journal import Journal
from companion.graph.runner import Identity, Runner, identity
from companion.graph.wiring import TOPICS, NodeSpec
from companion.settings import Settings

HISTORY = 64  # QoS depth: the messages of each topic that a late or restarted node receives
_FACE_MEMORY = 10.0  # seconds: no stage's state depends on an older face
_GRACE = 1.5  # seconds after a restart in which missed messages arrive, and no deadline counts
_TRACE_SECONDS = 0.25

log = logging.getLogger(__name__)


class DuplicateFilter:
    """Tells a message that is sent again from a new one."""

    def __init__(self) -> None:
        self.latest: dict[str, int] = {}

    def is_new(self, message: bt.Message) -> bool:
        """Whether this is the first sight of it. A message from outside the graph is always new."""
        stamp = message.stamp
        if not stamp.source:
            return True
        key = f"{type(message).__name__}/{stamp.source}"
        if stamp.seq <= self.latest.get(key, 0):
            return False
        self.latest[key] = stamp.seq
        return True


class LiveStage:
    """Everything a stage's node does but the ROS calls. Each method returns what to publish."""

    def __init__(self, spec: NodeSpec, settings: Settings, folder: Path) -> None:
        self._runner = Runner(spec, settings, self._failed, self._warn)
        self._journal = Journal(folder / f"{spec.name}.journal")
        self._tracing = bool(settings.record.folder)
        self._seen = DuplicateFilter()
        self._early: collections.deque[bt.Message] = collections.deque(maxlen=1000)
        self._step = 0
        self._untraced: list[tuple[int, Identity, float]] = []
        self._quiet_until = 0.0
        self._error = ""
        self._faults: list[str] = []  # of plug-ins, on the input that is being taken

    @property
    def problem(self) -> str:
        """What the operator should know, if anything."""
        return self._error or self._journal.fault

    @property
    def deadline(self) -> float | None:
        """When `wake` is next wanted."""
        due, trace_due = (
            self._runner.deadline,
            self._untraced[0][2] + _TRACE_SECONDS if self._untraced else None,
        )
        return bt.earliest(trace_due, None if due is None else max(due, self._quiet_until))

    def _failed(self, error: Exception) -> None:
        if not self._error and not isinstance(error, bt.BuddyError):
            log.error("%s failed on a message, and goes on", self._runner.spec.name, exc_info=error)
        self._error = f"failed on a message: {error}"

    def _warn(self, text: str) -> None:
        self._error = f"{self._error}; {text}" if self._error else text
        self._faults.append(text)

    def _run(self, message: bt.Message, t: float) -> list[bt.Message]:
        """The stage's outputs, and in a recorded run a Fault if a plug-in failed."""
        self._faults = []
        outputs = self._runner.take(message, t)
        if self._faults and self._tracing:
            stamp = bt.Stamp(source=self._runner.spec.name, seq=self._step, t=t)
            game, turn = self._runner.game, getattr(message, "turn", 0)
            outputs.append(bt.Fault(stamp=stamp, game=game, turn=turn, text="; ".join(self._faults)))
        return outputs

    def restore(self, now: float) -> list[bt.Message]:
        """Replay the journal. The latest outputs are sent again, in case the crash lost them."""
        entries = list(self._journal.entries())
        latest: dict[type, collections.deque[bt.Message]] = {}
        for entry in entries:
            if entry.topic == TOPICS[bt.FaceFeatures] and entry.t < entries[-1].t - _FACE_MEMORY:
                continue
            message = entry.message()
            self._seen.latest |= entry.seen
            self._seen.is_new(message)
            self._runner.seq, self._step = entry.seq, entry.step + 1
            for output in self._run(message, entry.t):
                latest.setdefault(type(output), collections.deque(maxlen=HISTORY)).append(output)
            if self._tracing and entry.t >= entries[-1].t - _FACE_MEMORY:
                self._untraced.append((entry.step, identity(message), entry.t))
        self._quiet_until = now + _GRACE if entries else 0.0
        return sorted(
            (output for outputs in latest.values() for output in outputs), key=lambda m: m.stamp.seq
        )

    def receive(self, message: bt.Message, now: float) -> list[bt.Message]:
        """Take a message. Old ones and duplicates are dropped; one for a later game is held back."""
        if self._runner.is_early(message):
            self._early.append(message)
            return []
        if not self._runner.wants(message) or not self._seen.is_new(message):
            return []
        outputs = self._take(message, now)
        if isinstance(message, bt.GameStart):
            for _ in range(len(self._early)):
                outputs += self.receive(self._early.popleft(), now)
        return outputs

    def wake(self, now: float) -> list[bt.Message]:
        """Tick if the stage's deadline has come, and send the trace if it is due."""
        due = self._runner.deadline
        outputs = self._take(bt.Tick(), now) if due is not None and max(due, self._quiet_until) <= now else []
        if self._untraced and self._untraced[0][2] + _TRACE_SECONDS <= now:
            outputs += self.flush()
        return outputs

    def flush(self) -> list[bt.Message]:
        """A Trace of the inputs taken since the last one."""
        if not self._untraced:
            return []
        steps, identities, times = zip(*self._untraced, strict=True)
        topics, sources, seqs = zip(*identities, strict=True)
        self._untraced = []
        name = self._runner.spec.name
        stamp = bt.Stamp(source=name, seq=steps[-1] + 1, t=times[-1])
        return [
            bt.Trace(
                stamp=stamp,
                stage=name,
                first=steps[0],
                topics=topics,
                sources=sources,
                seqs=seqs,
                times=times,
            )
        ]

    def _take(self, message: bt.Message, now: float) -> list[bt.Message]:
        if isinstance(message, bt.GameStart):
            self._error = ""
        self._journal.add(message, now, self._step, self._runner.seq, self._seen.latest)
        if self._tracing:
            self._untraced.append((self._step, identity(message), now))
        self._step += 1
        return self._run(message, now)

    def close(self) -> None:
        self._journal.close()
