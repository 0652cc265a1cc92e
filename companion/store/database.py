"""The file, its schema and its version."""

import contextlib
import itertools
import re
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from buddy_types import BuddyError
from buddy_types.resources import home_path

FILE_NAME = "profiles.sqlite"

# Each entry brings a store from its index to the next version. A released entry is never edited.
_MIGRATIONS = (
    """
    CREATE TABLE children (key TEXT PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE games (
        uid TEXT PRIMARY KEY,
        child TEXT NOT NULL REFERENCES children ON DELETE CASCADE,
        date TEXT NOT NULL,
        setup TEXT NOT NULL,
        recording TEXT NOT NULL,
        moves TEXT NOT NULL DEFAULT '',
        turn INTEGER NOT NULL DEFAULT 0,
        seconds_left REAL,
        winner TEXT,
        reason TEXT,
        pgn TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX games_by_child ON games (child);
    CREATE TABLE events (
        uid TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        turn INTEGER NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        UNIQUE (uid, kind, turn)
    );
    CREATE TABLE notes (
        child TEXT NOT NULL REFERENCES children ON DELETE CASCADE,
        key TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (child, key)
    );
    """,
)
VERSION = len(_MIGRATIONS)
# SQLite reports damage to the schema, the header or a text in the same way as a full disk or a lock.
_DAMAGE = re.compile("no such |has no column|columns but|unsupported file format|Could not decode")


class StoreError(BuddyError):
    """The store cannot be used just now."""


class CorruptStoreError(StoreError):
    """The file is damaged, or is no store."""


def store_path(home: Path | None = None) -> Path:
    """The store of a data folder, by default the user's."""
    return home / FILE_NAME if home else home_path(FILE_NAME)


@contextlib.contextmanager
def explained(path: Path | str) -> Iterator[None]:
    """Turn SQLite's errors into ours."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError, OSError) as error:
        if isinstance(error, (sqlite3.OperationalError, OSError)) and not _DAMAGE.search(str(error)):
            raise StoreError(f"cannot use the profile store {path}: {error}") from None
        raise CorruptStoreError(f"the profile store {path} is damaged: {str(error)[:60]!r}") from None


def _migrate(db: sqlite3.Connection, path: Path | str) -> None:
    if db.execute("PRAGMA user_version").fetchone()[0] == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")  # two buddies may start at once
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StoreError(f"{path} has format version {version}: it needs a newer Chess Buddy")
        if version == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is another program's database")
        for statement in ";".join(_MIGRATIONS[version:]).split(";"):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")


def connect(path: Path | None, check: bool = False) -> sqlite3.Connection:
    """Open a store, making it if need be. With no path it lives in memory."""
    with explained(path or "in memory"):
        if path and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            path.touch(mode=0o600)
        db = sqlite3.connect(path or ":memory:", timeout=3.0)
        try:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")
            if check and (fault := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(fault)
            _migrate(db, path or "the store")
        except BaseException:
            db.close()
            raise
    return db


@contextlib.contextmanager
def opened(home: Path | None = None) -> Iterator[sqlite3.Connection]:
    """Open the store briefly. If the file does not exist, use an empty one in memory."""
    path = store_path(home)
    with explained(path), contextlib.closing(connect(path if path.exists() else None)) as db:
        yield db


def damaged_stores(home: Path | None = None) -> list[Path]:
    """The files that were set aside in a data folder."""
    path = store_path(home)
    return sorted(path.parent.glob(f"{path.stem}.damaged-*"))


def set_aside(path: Path) -> Path:
    """Rename a damaged store to a new, unused name."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.stem}.damaged-{stamp}-{n}.sqlite") for n in itertools.count(1))
    target = next(name for name in names if not name.exists())
    with explained(path):
        for suffix in ("-journal", ""):
            if Path(f"{path}{suffix}").exists():
                Path(f"{path}{suffix}").rename(f"{target}{suffix}")
    return target
