"""How a child's play has changed over time, for a teacher and a parent."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

import chess

import buddy_types as bt
from companion.store import puzzles, queries, reading
from companion.store.database import opened
from game_engine.given_away import given_away
from game_engine.puzzles.grading import FIRST_RATING

_RESULTS = {"child": "won", "draw": "drawn", "robot": "lost"}
_SHORTEST = 20  # half-moves: a game that was left sooner would look like one in which nothing was lost


@dataclass(frozen=True, kw_only=True)
class GamePoint:
    """One game on the charts."""

    date: str  # when it began
    result: str  # won, drawn, lost or unfinished
    level: float  # may be under 1
    lost: list[str]  # the pieces given away, as in "queen"


@dataclass(frozen=True)
class RatingPoint:
    """The puzzle rating after a puzzle."""

    date: str
    rating: int


@dataclass(frozen=True, kw_only=True)
class Progress:
    child: reading.ChildSummary
    games: list[GamePoint]  # oldest first
    ratings: list[RatingPoint]
    first_rating: int = FIRST_RATING  # before any puzzle
    solved_at_once: int = 0  # puzzles, at the first try


def _point(game: queries.StoredGame) -> GamePoint:
    setup = game.setup
    try:
        lost = given_away(setup.fen, game.moves, setup.side == "white")
    except ValueError:
        raise sqlite3.DatabaseError("a game's moves cannot be played") from None
    return GamePoint(
        date=game.date,
        result=_RESULTS.get(game.winner or "", "unfinished"),
        level=setup.level if setup.strength is None else round(setup.strength, 2),
        lost=[chess.piece_name(piece) for piece in lost],
    )


def _is_charted(game: queries.StoredGame) -> bool:
    ended = game.winner in _RESULTS or game.reason == "script"
    return not game.setup.is_puzzle and (ended or len(game.moves) >= _SHORTEST)


def progress(name: str, home: Path | None = None) -> Progress:
    """A pupil's games and puzzle ratings."""
    with opened(home) as db:
        key, shown = reading.find_child(db, name)
        if key == bt.GUEST:
            raise bt.InputError("a guest is anyone who played without a name, and has no progress to show")
        firsts = puzzles.first_results(puzzles.attempts(db, key))
        return Progress(
            child=reading.summary(db, key, shown),
            games=[_point(game) for game in queries.games_of(db, key) if _is_charted(game)],
            ratings=[RatingPoint(first.date, round(first.rating)) for first in firsts],
            solved_at_once=sum(first.solved for first in firsts),
        )
