"""Starts a game once all nodes are ready and the last game's rewards are stored."""

import contextlib
import dataclasses
import logging
import socket
from pathlib import Path

import msgspec

import buddy_types as bt
from buddy_types.whole_files import write_whole
from companion.graph.wiring import STAGES
from companion.seat.readiness import Readiness
from companion.settings import Settings
from companion.store.claims import claim
from companion.store.profile_store import ProfileStore
from companion.store.starting import first_setup

_WIND_UP_SECONDS = 3.0  # the longest wait for the last game's rewards and notes, when a child is waiting
_LAST_NOTES_SECONDS = 8.0  # the longest wait for its notes, when the run ends with it
_LEARNERS = {name for name, spec in STAGES.items() if bt.Learned in spec.publishes}

log = logging.getLogger(__name__)


@dataclasses.dataclass
class _Checkpoint:
    """What must survive a kill of this node."""

    starts: list[bt.GameStart] = dataclasses.field(default_factory=list)  # this game's, and the one before
    request: bt.Setup | None = None  # waits for this game's last rewards and notes
    handled: dict[str, int] = dataclasses.field(default_factory=dict)  # each sender's latest request


class SessionController:
    """Decides when one seat's games begin, and when its run is done. Each method returns what to send."""

    def __init__(self, settings: Settings, store: ProfileStore, checkpoint: Path, now: float) -> None:
        self._settings, self._store, self._path = settings, store, checkpoint
        self._state = (
            msgspec.json.decode(checkpoint.read_bytes(), type=_Checkpoint)
            if checkpoint.exists()
            else _Checkpoint()
        )
        self._readiness = Readiness(settings, now)
        self._awaited: set[str] = {"report", "review", *_LEARNERS}
        self._give_up = now + _WIND_UP_SECONDS
        self._claim: socket.socket | None = claim(self.start.uid) if self.start else None
        self.done = False

    @property
    def starts(self) -> list[bt.GameStart]:
        """The previous game, whose last messages may still come, and then the current one."""
        return self._state.starts

    @property
    def start(self) -> bt.GameStart | None:
        """The game that is on."""
        return self._state.starts[-1] if self._state.starts else None

    def _save_state(self) -> None:
        with contextlib.suppress(OSError):
            write_whole(self._path, msgspec.json.encode(self._state), sync=False)

    def take(self, message: bt.Message, now: float) -> list[bt.Message]:
        if isinstance(message, bt.Health):
            self._readiness.take(message)
        elif isinstance(message, bt.Setup):
            return self._request(message, now)
        elif isinstance(message, bt.GameMessage) and self.start and message.game == self.start.game:
            self._wind_up(message, now)
        return []

    def _wind_up(self, message: bt.GameMessage, now: float) -> None:
        if isinstance(message, bt.Finished):
            self._awaited.discard("report")
            if not self._state.request:
                self._give_up = now + _LAST_NOTES_SECONDS
        elif isinstance(message, bt.Review):
            self._awaited.discard("review")
        elif isinstance(message, bt.Learned) and message.final:
            self._awaited.discard(message.stamp.source)

    def _request(self, setup: bt.Setup, now: float) -> list[bt.Message]:
        stamp, game = setup.stamp, self.start.game if self.start else 0
        if stamp.source and stamp.seq <= self._state.handled.get(stamp.source, 0):
            return []
        self._state.handled[stamp.source] = stamp.seq
        try:
            self._store.start(
                setup, self._settings, game + 1
            )  # a bad request must leave the game in progress intact
        except bt.InputError as error:
            self._save_state()
            return [bt.Refusal(game=game, code="bad_setup", text=str(error))]
        if self._state.request is None:
            self._give_up = now + _WIND_UP_SECONDS
        self._state.request = setup
        self._save_state()
        return [bt.Command(game=game, name="end")] if game else []

    def poll(self, now: float) -> list[bt.Message]:
        """Start a game or end the run if it is time. Raises InputError if no game can start."""
        request, wound_up = self._state.request, not self._awaited or now >= self._give_up
        if self.start is None:
            if not self._readiness.complete(now):
                return []
            return self._begin(request, now) if request else self._open(self._first(), now)
        if request and wound_up:
            return self._begin(request, now)
        if self._settings.run.once or self._settings.play.moves:
            self.done = not request and "report" not in self._awaited and wound_up
        return []

    def _first(self) -> bt.GameStart:
        play = self._settings.play
        if play.resume and (uid := self._store.unfinished(play.child)):
            try:
                return self._store.start(bt.Setup(resume=uid), self._settings, 1)
            except bt.InputError as error:
                log.warning(
                    "the unfinished game is kept, and a new one begins, since resuming it failed: %s", error
                )
        return self._store.start(first_setup(self._settings), self._settings, 1)

    def _begin(self, setup: bt.Setup, now: float) -> list[bt.Message]:
        number = self.start.game + 1 if self.start else 1
        self._state.request = None
        try:
            return self._open(self._store.start(setup, self._settings, number), now)
        except bt.InputError as error:  # the store has changed since the request was checked
            return [bt.Refusal(game=number - 1, code="bad_setup", text=str(error))]

    def _open(self, start: bt.GameStart, now: float) -> list[bt.Message]:
        start = dataclasses.replace(start, stamp=bt.Stamp(source="store", seq=start.game, t=now))
        self.close()
        self._claim = claim(start.uid)
        self._state.starts = [*self._state.starts[-1:], start]
        self._awaited = {"report", "review", *_LEARNERS}
        self._save_state()
        return [start]

    def close(self) -> None:
        """Release the claim on the game, so that another run can resume it."""
        if self._claim:
            self._claim.close()
