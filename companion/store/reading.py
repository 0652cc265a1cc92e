"""Profiles as a teacher sees them."""

import sqlite3
import statistics
from dataclasses import dataclass
from pathlib import Path

from buddy_types import InputError
from buddy_types.documents import nearest
from buddy_types.registry import STRATEGIES
from companion.store import queries
from companion.store.database import VERSION, opened
from companion.store.names import name_key
from game_engine.levels import next_level


@dataclass(frozen=True)
class StrategyRecord:
    """How often a strategy was rewarded, and its mean reward."""

    pulls: int
    mean: float


@dataclass(frozen=True, kw_only=True)
class ChildSummary:
    """One child at a glance."""

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    level: int  # of their next game
    last_played: str
    practise: str
    strategies: dict[str, StrategyRecord]


@dataclass(frozen=True)
class Unfinished:
    """A game that can be resumed."""

    uid: str
    child: str
    moves: int


def _summary(db: sqlite3.Connection, key: str, name: str) -> ChildSummary:
    played, pulls = queries.games_of(db, key), queries.pulls(db, key, name)
    winners = [game.winner for game in played]
    names = dict.fromkeys([*STRATEGIES, *(pull.strategy for pull in pulls)])  # a plug-in may be gone by now
    rewards = {strategy: [p.reward for p in pulls if p.strategy == strategy] for strategy in names}
    return ChildSummary(
        name=name,
        games=len(played),
        wins=winners.count("child"),
        draws=winners.count("draw"),
        losses=winners.count("robot"),
        level=next_level(queries.results(played)),
        last_played=played[-1].date if played else "",
        practise=queries.practise_theme(queries.notes(db, key)),
        strategies={s: StrategyRecord(len(r), statistics.fmean(r) if r else 0.0) for s, r in rewards.items()},
    )


def children(home: Path | None = None) -> list[ChildSummary]:
    """Every child who has played, by name."""
    with opened(home) as db:
        return [
            _summary(db, *row) for row in db.execute("SELECT key, name FROM children ORDER BY key").fetchall()
        ]


def find_child(db: sqlite3.Connection, name: str | None) -> tuple[str, str]:
    """The key and name of a child; with no name, of the one who played last."""
    known = dict(db.execute("SELECT key, name FROM children"))
    if name is None:
        row = db.execute("SELECT child FROM games ORDER BY rowid DESC").fetchone()
        if row is None:
            raise InputError("no child has played yet")
        if row[0] not in known:
            raise sqlite3.DatabaseError("a game has no child")
        return row[0], known[row[0]]
    key = name_key(name)
    if key not in known:
        raise InputError(f"there is no child called {name!r}.{nearest(name, known.values())}")
    return key, known[key]


def child(name: str | None = None, home: Path | None = None) -> tuple[ChildSummary, dict[str, str]]:
    """A child's summary, and the stages' notes on them."""
    with opened(home) as db:
        key, shown = find_child(db, name)
        return _summary(db, key, shown), queries.notes(db, key)


def export(name: str | None = None, home: Path | None = None) -> dict[str, object]:
    """Everything that the store holds on a child."""
    with opened(home) as db:
        key, shown = find_child(db, name)
        played = [
            vars(game) | {f"{kind}s": queries.events(db, game.uid, kind) for kind in ("turn", "reward")}
            for game in queries.games_of(db, key)
        ]
        strategies = _summary(db, key, shown).strategies
        return {
            "version": VERSION,
            "name": shown,
            "strategies": strategies,
            "games": played,
            "notes": queries.notes(db, key),
        }


def unfinished_game(but: str = "", home: Path | None = None) -> Unfinished | None:
    """The latest game other than `but`, if its run ended before it did."""
    with opened(home) as db:
        game = queries.latest_unfinished(db, but)
    return Unfinished(game.uid, game.setup.child, len(game.moves)) if game else None
