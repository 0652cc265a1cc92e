"""A child's exercises and puzzles in the store."""

import dataclasses
import sqlite3
from pathlib import Path

import msgspec

import buddy_types as bt
from buddy_types.documents import nearest
from companion.settings import Settings
from companion.store import queries
from game_engine.exercises import load_exercises, pick_exercise


def with_exercise(db: sqlite3.Connection, key: str, setup: bt.Setup, settings: Settings) -> bt.Setup:
    """A new game's setup, filled in from the exercise that it names."""
    extra = Path(settings.play.exercises) if settings.play.exercises else None
    exercises = load_exercises(extra, settings.play.language)
    by_id = {exercise.id: exercise for exercise in exercises}
    if setup.exercise == "practise":
        done = {game.setup.exercise for game in queries.games_of(db, key)}
        exercise = pick_exercise(exercises, queries.practise_theme(queries.notes(db, key)), done)
    elif setup.exercise in by_id:
        exercise = by_id[setup.exercise]
    else:
        raise bt.InputError(f"there is no exercise {setup.exercise!r}.{nearest(setup.exercise, by_id)}")
    return dataclasses.replace(
        setup, exercise=exercise.id, fen=exercise.fen, side=exercise.side, goal=exercise.goal
    )


def keep(db: sqlite3.Connection, start: bt.GameStart, review: bt.Review) -> None:
    """Store the chances that the child missed in a stored game."""
    db.executemany(
        "INSERT OR IGNORE INTO events SELECT uid, ?, 'missed', ? FROM games WHERE uid = ?",
        [(n, msgspec.json.encode(missed).decode(), start.uid) for n, missed in enumerate(review.missed)],
    )
