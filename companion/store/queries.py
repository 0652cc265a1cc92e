"""What an open store knows of a child."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

import buddy_types as bt
from companion.store.claims import in_play

POOLED_CHILDREN = 200  # a pooled policy is given the rewards of this many other children, the latest to play,
POOLED_PULLS = 40  # and at most this many pulls of each


@dataclass(frozen=True, kw_only=True)
class StoredGame:
    """One game of a child's."""

    uid: str
    date: str
    setup: bt.Setup
    moves: tuple[str, ...]
    turn: int
    seconds_left: float | None
    winner: str | None  # none yet: it is in play, was set aside, or its run ended first
    reason: str | None
    pgn: str
    recordings: tuple[str, ...]


@contextlib.contextmanager
def _decoding() -> Iterator[None]:
    """SQLite has no checksums, so damage inside a row shows only when the row is read."""
    try:
        yield
    except (msgspec.DecodeError, ValueError, TypeError, AttributeError):
        raise sqlite3.DatabaseError("a row cannot be read") from None


def has_child(db: sqlite3.Connection, key: str) -> bool:
    """Whether a child has a profile."""
    return db.execute("SELECT 1 FROM children WHERE key = ?", (key,)).fetchone() is not None


@_decoding()
def games(db: sqlite3.Connection, where: str, *values: object) -> list[StoredGame]:
    """The games that a fixed SQL clause picks."""
    rows = db.execute(
        "SELECT uid, date, setup, moves, turn, seconds_left, winner, reason, pgn, recording "
        f"FROM games WHERE {where}",
        values,
    )
    return [
        StoredGame(
            uid=uid,
            date=date,
            setup=msgspec.json.decode(setup, type=bt.Setup),
            moves=tuple(moves.split()),
            turn=turn,
            seconds_left=seconds_left,
            winner=winner,
            reason=reason,
            pgn=pgn,
            recordings=tuple(recording.splitlines()),
        )
        for uid, date, setup, moves, turn, seconds_left, winner, reason, pgn, recording in rows
    ]


def games_of(db: sqlite3.Connection, key: str) -> list[StoredGame]:
    """A child's games, in the order in which they were last played."""
    return games(db, "child = ? ORDER BY rowid", key)


def latest_unfinished(db: sqlite3.Connection, but: str = "", key: str | None = None) -> StoredGame | None:
    """The game that a child can go on with; with no key, the latest game of anyone, if it is unfinished.

    A child's whole game waits through any number of exercises, until they move in another whole game.
    Puzzles are never resumed, and games in play are skipped.
    """
    latest: dict[str, StoredGame] = {}  # by exercise
    for game in games(db, "child = coalesce(?, child) ORDER BY rowid DESC LIMIT ?", key, -1 if key else 100):
        elsewhere = game.uid != but and game.winner is None and in_play(game.uid)
        if not (game.setup.is_puzzle or elsewhere or (key is None and game.uid == but)):
            latest.setdefault(game.setup.exercise if key else "", game)
    left = [game for game in latest.values() if game.winner is None and game.uid != but]
    return min((g for g in left if not g.setup.script), key=lambda g: bool(g.setup.exercise), default=None)


def is_stopped(db: sqlite3.Connection, uid: str) -> bool:
    """Whether a game was left with Stop pressed."""
    return db.execute("SELECT 1 FROM events WHERE uid = ? AND kind = 'stop'", (uid,)).fetchone() is not None


@_decoding()
def events(db: sqlite3.Connection, uid: str, kind: str) -> list[dict[str, object]]:
    """A game's turns or rewards, in order."""
    rows = db.execute("SELECT data FROM events WHERE uid = ? AND kind = ? ORDER BY turn", (uid, kind))
    return [json.loads(data) for (data,) in rows]


@_decoding()
def pulls(db: sqlite3.Connection, key: str, called: str, limit: int = -1) -> list[bt.Pull]:
    """A child's rewarded strategies, oldest first."""
    rows = db.execute(
        "SELECT data FROM events JOIN games USING (uid) WHERE child = ? AND kind = 'reward' "
        "ORDER BY events.rowid LIMIT ?",
        (key, limit),
    )
    return [msgspec.convert(json.loads(data) | {"child": called}, bt.Pull) for (data,) in rows]


def others_pulls(db: sqlite3.Connection, key: str) -> list[bt.Pull]:
    """Other children's pulls, under labels that no name can have."""
    rows = db.execute(
        "SELECT child FROM games WHERE child NOT IN (?, ?) GROUP BY child ORDER BY max(rowid) DESC LIMIT ?",
        (key, bt.GUEST, POOLED_CHILDREN),
    ).fetchall()
    return [pull for n, (other,) in enumerate(rows[::-1]) for pull in pulls(db, other, f" {n}", POOLED_PULLS)]


@_decoding()
def notes(db: sqlite3.Connection, key: str) -> dict[str, str]:
    """What the stages have learned of a child."""
    rows = db.execute("SELECT key, data FROM notes WHERE child = ? ORDER BY key", (key,))
    return msgspec.convert(dict(rows), dict[str, str])


def practise_theme(child_notes: dict[str, str]) -> str:
    """What the buddy last thought that this child should practise."""
    try:
        return str(json.loads(child_notes["practise"])["theme"])
    except (KeyError, TypeError, ValueError):
        return ""
