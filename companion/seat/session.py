"""When games begin and a run ends: once everyone is there, and once the last game is wound up."""

import contextlib
import dataclasses
import socket
from pathlib import Path

import msgspec

import buddy_types as bt
from companion.graph.wiring import STAGES
from companion.seat.readiness import Readiness
from companion.settings import Settings
from companion.store.claims import claim
from companion.store.profile_store import ProfileStore, Standing
from companion.store.starting import first_setup

_WIND_UP_SECONDS = 3.0  # the longest wait for the last game's rewards and notes, when a child is waiting
_LAST_WORDS_SECONDS = 8.0  # and for its notes, when the run ends with it
_RETRY_SECONDS = 2.0  # between attempts at a store that cannot be written
_LEARNERS = {name for name, spec in STAGES.items() if bt.Learned in spec.publishes}
_STORED = (bt.Position, bt.Review, bt.Reward, bt.Learned, bt.Turn)


@dataclasses.dataclass
class _Memo:
    """What must survive a kill of this node."""

    starts: list[bt.GameStart] = dataclasses.field(default_factory=list)  # this game's, and the one before
    request: bt.Setup | None = None  # waits for this game to be wound up
    handled: dict[str, int] = dataclasses.field(default_factory=dict)
    standings: dict[str, Standing] = dataclasses.field(default_factory=dict)


class SessionController:
    """The store node's work. Each method returns what to send."""

    def __init__(self, settings: Settings, store: ProfileStore, memo: Path, now: float) -> None:
        self._settings, self._store, self._path = settings, store, memo
        self._memo = msgspec.json.decode(memo.read_bytes(), type=_Memo) if memo.exists() else _Memo()
        self._readiness = Readiness(settings, now)
        self._awaited: set[str] = {"report", "review", *_LEARNERS}
        self._give_up = now + _WIND_UP_SECONDS
        self._save_at = now
        self._claim: socket.socket | None = claim(self.start.uid) if self.start else None
        store.standings = dict(self._memo.standings)
        self.done = False

    @property
    def start(self) -> bt.GameStart | None:
        """The game that is on."""
        return self._memo.starts[-1] if self._memo.starts else None

    def _remember(self) -> None:
        with contextlib.suppress(OSError):
            self._path.with_suffix(".new").write_bytes(msgspec.json.encode(self._memo))
            self._path.with_suffix(".new").replace(self._path)

    def take(self, message: bt.Message, now: float) -> list[bt.Message]:
        if isinstance(message, bt.Health):
            self._readiness.take(message)
        elif isinstance(message, bt.Setup):
            return self._request(message, now)
        elif isinstance(message, bt.GameMessage):
            for start in self._memo.starts:
                if start.game == message.game and isinstance(message, _STORED):
                    self._store.add(start, message)
            if self.start and message.game == self.start.game:
                self._wind_up(message, now)
        return []

    def _wind_up(self, message: bt.GameMessage, now: float) -> None:
        if isinstance(message, bt.Finished):
            self._awaited.discard("report")
            if not self._memo.request:
                self._give_up = now + _LAST_WORDS_SECONDS
        elif isinstance(message, bt.Review):
            self._awaited.discard("review")
        elif isinstance(message, bt.Learned) and message.final:
            self._awaited.discard(message.stamp.source)

    def _request(self, setup: bt.Setup, now: float) -> list[bt.Message]:
        stamp, game = setup.stamp, self.start.game if self.start else 0
        if stamp.source and stamp.seq <= self._memo.handled.get(stamp.source, 0):
            return []
        self._memo.handled[stamp.source] = stamp.seq
        try:
            self._store.start(setup, game + 1)  # a bad request must leave the game in progress intact
        except bt.InputError as error:
            self._remember()
            return [bt.Refusal(game=game, code="bad_setup", text=str(error))]
        if self._memo.request is None:
            self._give_up = now + _WIND_UP_SECONDS
        self._memo.request = setup
        self._remember()
        return [bt.Command(game=game, name="end")] if game else []

    def poll(self, now: float) -> list[bt.Message]:
        """Save, and start a game or end the run if it is time. Raises InputError if no game can start."""
        self._save(now)
        request, wound_up = self._memo.request, not self._awaited or now >= self._give_up
        if self.start is None:
            if not self._readiness.complete(now):
                return []
            return self._begin(request, now) if request else self._open(self._first(), now)
        if request and wound_up:
            return self._begin(request, now)
        if self._settings.run.once or self._settings.play.moves:
            self.done = not request and "report" not in self._awaited and wound_up
        return []

    def _save(self, now: float) -> None:
        if now >= self._save_at:
            self._store.save()
            self._save_at = now + _RETRY_SECONDS if self._store.loss else now
        if self._store.standings != self._memo.standings:
            self._memo.standings = dict(self._store.standings)
            self._remember()

    def _first(self) -> bt.GameStart:
        play = self._settings.play
        if play.resume and (uid := self._store.unfinished(play.child)):
            with contextlib.suppress(bt.InputError):  # a new game is better than none
                return self._store.start(bt.Setup(resume=uid), 1)
        return self._store.start(first_setup(self._settings), 1)

    def _begin(self, setup: bt.Setup, now: float) -> list[bt.Message]:
        number = self.start.game + 1 if self.start else 1
        self._memo.request = None
        try:
            return self._open(self._store.start(setup, number), now)
        except bt.InputError as error:  # the store has changed since the request was checked
            return [bt.Refusal(game=number - 1, code="bad_setup", text=str(error))]

    def _open(self, start: bt.GameStart, now: float) -> list[bt.Message]:
        start = dataclasses.replace(start, stamp=bt.Stamp(source="store", seq=start.game, t=now))
        self.close()
        self._claim = claim(start.uid)
        self._memo.starts = [*self._memo.starts[-1:], start]
        self._awaited = {"report", "review", *_LEARNERS}
        self._remember()
        return [start]

    def close(self) -> None:
        """Let others resume the game."""
        if self._claim:
            self._claim.close()
