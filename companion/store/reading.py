"""Profiles as a teacher sees them."""

import sqlite3
import statistics
from dataclasses import dataclass
from pathlib import Path

import msgspec

import buddy_types as bt
from behaviour.effects import Effect, Played, effects
from buddy_types import InputError
from buddy_types.documents import nearest
from buddy_types.registry import STRATEGIES
from companion.store import queries
from companion.store.database import VERSION, opened
from companion.store.levels import strength_for
from companion.store.names import name_key
from companion.store.puzzles import puzzle_record
from game_engine.levels import nearest_level

_EXPORTED = ("turn", "reward", "puzzle")  # kinds of event


@dataclass(frozen=True)
class StrategyRecord:
    """How often a strategy was rewarded, and its mean reward."""

    pulls: int
    mean: float


@dataclass(frozen=True, kw_only=True)
class ChildSummary:
    """One child at a glance."""

    name: str
    games: int  # finished or not; puzzles are counted apart
    wins: int
    draws: int
    losses: int
    level: int  # of their next game
    last_played: str
    practise: str
    strategies: dict[str, StrategyRecord]
    strength: float = 1.0  # that level more finely, which may be under 1
    puzzles: int = 0  # each counts once, however often it was tried
    solved: int = 0
    rating: int | None = None  # for puzzles


@dataclass(frozen=True)
class Unfinished:
    """A game that can be resumed."""

    uid: str
    child: str
    moves: int


def summary(db: sqlite3.Connection, key: str, name: str) -> ChildSummary:
    """A child in an open store, at a glance."""
    played, pulls = queries.games_of(db, key), queries.pulls(db, key, name)
    winners = [game.winner for game in played if not game.setup.is_puzzle]
    puzzles, strength = puzzle_record(db, key), strength_for(db, key)
    names = dict.fromkeys([*STRATEGIES, *(pull.strategy for pull in pulls)])  # a plug-in may be gone by now
    rewards = {strategy: [p.reward for p in pulls if p.strategy == strategy] for strategy in names}
    return ChildSummary(
        name=name,
        games=len(winners),
        wins=winners.count("child"),
        draws=winners.count("draw"),
        losses=winners.count("robot"),
        level=nearest_level(strength),
        strength=round(strength, 1),
        last_played=played[-1].date if played else "",
        practise=queries.practise_theme(queries.notes(db, key)),
        strategies={s: StrategyRecord(len(r), statistics.fmean(r) if r else 0.0) for s, r in rewards.items()},
        puzzles=puzzles.tried,
        solved=puzzles.solved,
        rating=puzzles.rating,
    )


def children(home: Path | None = None) -> list[ChildSummary]:
    """Every child who has played, by name."""
    with opened(home) as db:
        return [
            summary(db, *row) for row in db.execute("SELECT key, name FROM children ORDER BY key").fetchall()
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
        return summary(db, key, shown), queries.notes(db, key)


def _due_turns(db: sqlite3.Connection, key: str) -> list[Played]:
    """A child's turns on which a strategy was due. Those of releases that took no controls do not say."""
    rows = db.execute(
        "SELECT uid, data FROM events JOIN games USING (uid) "
        "WHERE child = ? AND kind = 'turn' AND instr(data, '\"due\":true')",
        (key,),
    )
    try:
        return [Played(key, uid, msgspec.json.decode(data, type=bt.Turn)) for uid, data in rows]
    except msgspec.DecodeError:
        raise sqlite3.DatabaseError("a row cannot be read") from None


def child_effects(name: str | None = None, home: Path | None = None) -> dict[str, Effect]:
    """Each strategy's effect on one child."""
    with opened(home) as db:
        return effects(_due_turns(db, find_child(db, name)[0]))


def class_effects(home: Path | None = None) -> tuple[dict[str, Effect], dict[str, dict[str, Effect]]]:
    """Each strategy's effect on all pupils together, and on each by name. A guest may be many children."""
    with opened(home) as db:
        pupils = db.execute("SELECT key, name FROM children WHERE key != ?", (bt.GUEST,)).fetchall()
        turns = {name: _due_turns(db, key) for key, name in pupils}
    together = effects(turn for own in turns.values() for turn in own)
    return together, {name: effects(own) for name, own in turns.items()}


def export(name: str | None = None, home: Path | None = None) -> dict[str, object]:
    """Everything that the store holds on a child."""
    with opened(home) as db:
        key, shown = find_child(db, name)
        played = [
            vars(game) | {f"{kind}s": queries.events(db, game.uid, kind) for kind in _EXPORTED}
            for game in queries.games_of(db, key)
        ]
        strategies = summary(db, key, shown).strategies
        return {
            "version": VERSION,
            "name": shown,
            "strategies": strategies,
            "games": played,
            "notes": queries.notes(db, key),
        }


def unfinished_game(but: str = "", home: Path | None = None, child: str | None = None) -> Unfinished | None:
    """A child's game to go on with, other than `but`. With no child, the latest game, if it is unfinished."""
    with opened(home) as db:
        game = queries.latest_unfinished(db, but, None if child is None else name_key(child))
    return Unfinished(game.uid, game.setup.child, len(game.moves)) if game else None
