"""The automatic level, from a child's stored games."""

import dataclasses
import datetime
import sqlite3

import buddy_types as bt
from companion.store import queries
from game_engine.levels import LEVELS, SCORES, Result, nearest_level, next_strength

AS_GOOD_AS_DECIDED = 0.6  # winning chances, at the time limit


def with_level(db: sqlite3.Connection, key: str, setup: bt.Setup) -> bt.Setup:
    """A new game's setup with its level filled in, if it is to follow the child."""
    if setup.level:
        return dataclasses.replace(setup, strength=None)
    strength = strength_for(db, key)
    return dataclasses.replace(setup, level=nearest_level(strength), strength=strength)


def strength_for(db: sqlite3.Connection, key: str) -> float:
    """Where the automatic level starts a child's next game."""
    played = _guests_games(db) if key == bt.GUEST else queries.games_of(db, key)
    # A setup from before there was a strength does not say who chose its level. Most were automatic.
    rows = db.execute("""SELECT uid FROM games WHERE child = ? AND NOT instr(setup, '"strength":')""", (key,))
    unmarked = {uid for (uid,) in rows}
    return next_strength(
        Result(
            strength=game.setup.strength or game.setup.level,
            score=_score(db, game),
            fixed=game.setup.strength is None and game.uid not in unmarked,
        )
        for game in played
        if _counts(game)
    )


def _guests_games(db: sqlite3.Connection) -> list[queries.StoredGame]:
    """The guest is many children. Today's games, since anyone else played, are taken to be one child's."""
    where = (
        "child = ?1 AND date = ?2 AND rowid > (SELECT coalesce(max(rowid), 0) FROM games WHERE child != ?1) "
        "ORDER BY rowid"
    )
    return queries.games(db, where, bt.GUEST, datetime.date.today().isoformat())


def _counts(game: queries.StoredGame) -> bool:
    setup = game.setup
    practice = setup.script or setup.exercise or setup.is_puzzle
    return game.winner in SCORES and setup.level in LEVELS and not practice


def _score(db: sqlite3.Connection, game: queries.StoredGame) -> float:
    """A game's result, or how it stood if it ended at the time limit."""
    if game.reason == "time" or (game.reason == "agreement" and game.seconds_left == 0):
        standing = list(enumerate(game.moves, 1))  # a move that was taken back has a turn too
        for turn in reversed(queries.events(db, game.uid, "turn")):
            if (turn.get("ply"), turn.get("move")) in standing and isinstance(
                state := turn.get("state"), float
            ):
                return max(-1.0, min(1.0, state / AS_GOOD_AS_DECIDED))
    return SCORES[game.winner or "draw"]
