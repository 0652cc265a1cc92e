"""A whole buddy offline: the stages, the real engine, and a store in memory."""

import dataclasses
from pathlib import Path

import buddy_types as bt
from companion.offline.pipeline import Pipeline
from companion.settings import Settings
from companion.store.profile_store import ProfileStore
from game_engine.scheduler import AnalysisScheduler


class OfflineSession:
    """Plays games on a simulated clock. Each method returns the messages that were published."""

    def __init__(self, settings: Settings, store: Path | None = None) -> None:
        self._settings = settings
        self._pipeline = Pipeline(settings)
        self._scheduler = AnalysisScheduler(dataclasses.replace(settings.engine, ponder=False))
        self._store = ProfileStore(store)
        self._start = bt.GameStart()
        self.position = bt.Position(status="over", change="end")

    @property
    def now(self) -> float:
        return self._pipeline.now

    def start(self, setup: bt.Setup) -> list[bt.Message]:
        """End the game in progress, let its rewards finish, and begin another."""
        published = self.feed(bt.Command(name="end")) + self.wait(30.0) if self._start.game else []
        self._start = self._store.start(setup, self._settings, self._start.game + 1)
        return published + self.feed(self._start)

    def feed(self, message: bt.Message) -> list[bt.Message]:
        """Publish a message now. A move or command with no game is for the current position."""
        if isinstance(message, (bt.Move, bt.Command)) and not message.game:
            message = dataclasses.replace(message, game=self.position.game, turn=self.position.turn)
        return self._settle(self._pipeline.feed(message, self.now))

    def wait(self, seconds: float) -> list[bt.Message]:
        """Let time pass."""
        until, published = self.now + seconds, []
        while (due := self._pipeline.deadline) is not None and due <= until:
            published += self._settle(self._pipeline.advance(due))
        return published + self._pipeline.advance(until)

    def _settle(self, published: list[bt.Message]) -> list[bt.Message]:
        """Let the engine answer, in no simulated time, until it has nothing left to do."""
        seen = 0
        while True:
            for message in published[seen:]:
                if isinstance(message, bt.Position):
                    self.position = message
                if isinstance(message, (bt.GameStart, bt.Position, bt.Speech)):
                    self._scheduler.take(message)
                self._store.add(self._start, message, self._settings.record.folder)
            seen = len(published)
            if not self._scheduler.busy:
                return published
            if (finding := self._scheduler.work()) is not None:
                published += self._pipeline.feed(finding, self.now)

    def close(self) -> None:
        """Save, and stop the engine."""
        self._store.save()
        self._store.close()
        self._scheduler.close()
