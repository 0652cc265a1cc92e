"""The store during a run: whatever befalls the disk, the child plays on."""

import collections
import sqlite3
from pathlib import Path

import buddy_types as bt
from companion.settings import Settings
from companion.store import queries
from companion.store.database import CorruptStoreError, StoreError, connect, explained, set_aside
from companion.store.names import name_key
from companion.store.starting import start_game
from companion.store.writing import write

MAX_UNSAVED = 20_000  # messages kept for when the disk works again


class Keeper:
    """Reads snapshots and writes changes. With no path, the store lives in memory."""

    def __init__(self, settings: Settings, path: Path | None) -> None:
        self._settings, self._path = settings, path
        self._db: sqlite3.Connection | None = None
        self._unsaved: collections.deque[tuple[bt.GameStart, bt.GameMessage]] = collections.deque(
            maxlen=MAX_UNSAVED
        )
        self._fault = self._notice = ""

    @property
    def problem(self) -> str:
        """What the operator should know, if anything."""
        return self._fault or self._notice

    def _open(self) -> sqlite3.Connection:
        if self._db is None:
            try:
                self._db = connect(self._path, check=True)
            except CorruptStoreError as error:
                assert self._path is not None
                self._notice = (
                    f"{error}. It is set aside as {set_aside(self._path).name}, and a new one begun"
                )
                self._db = connect(self._path)
        return self._db

    def _failed(self, error: StoreError) -> None:
        self._fault = f"{error}. The game goes on, and is saved as soon as that is mended"
        self.close()

    def start(self, request: bt.Setup, number: int) -> bt.GameStart:
        """The start of a requested game; without the child's profile if the store cannot be read."""
        self.save()
        try:
            with explained(self._path or "in memory"):
                return start_game(self._open(), request, self._settings, number)
        except StoreError as error:
            self._failed(error)
        blank = connect(None)
        try:
            return start_game(blank, request, self._settings, number)
        finally:
            blank.close()

    def unfinished(self, child: str) -> str:
        """The uid of the game to resume, if any: a named child's own, or else the latest."""
        key = name_key(child)
        try:
            with explained(self._path or "in memory"):
                game = queries.latest_unfinished(self._open(), key=None if key == bt.GUEST else key)
        except StoreError:
            return ""
        return game.uid if game else ""

    def add(self, start: bt.GameStart, message: bt.GameMessage) -> None:
        """Keep a message for the next save."""
        self._unsaved.append((start, message))

    def save(self) -> None:
        """Write all that waits, in one transaction, or leave it waiting."""
        if not self._unsaved:
            return
        try:
            with explained(self._path or "in memory"), self._open() as db:
                for start, message in self._unsaved:
                    write(db, start, message, self._settings.record.folder)
        except StoreError as error:
            self._failed(error)
        else:
            self._unsaved.clear()
            self._fault = ""

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None
