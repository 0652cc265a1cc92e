"""Exercises: a teacher's own, our starter set, and our mined puzzles."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from buddy_types.documents import read_yaml
from buddy_types.resources import config_path
from buddy_types.terminal import some, tell
from game_engine.pgn import parse_moves
from game_engine.puzzles.exercise import Exercise, with_goal
from game_engine.puzzles.sets import read_set
from game_engine.puzzles.themes import MAIN_THEMES
from game_engine.puzzles.words import exercise_words, goal_text

__all__ = ["Exercise", "load_exercises"]

Tell = Callable[[str], None]

_SET_SIZE = 10


@dataclass(frozen=True, kw_only=True)
class _Starter:
    id: str
    fen: str
    themes: tuple[str, ...]
    solution: str = ""
    rating: int = 0


def load_exercises(
    extra: Path | None = None, language: str = "en", on_skip: Tell = tell
) -> tuple[Exercise, ...]:
    """The exercises of a teacher's file, if there is one, and then the shipped ones.

    `on_skip` is told of each chapter or line that cannot be an exercise.
    """
    teachers = teachers_exercises(extra, on_skip) if extra else ()
    return (*(with_goal(exercise, language) for exercise in teachers), *shipped_exercises(language))


def named_exercises(extra: Path | None = None, language: str = "en") -> tuple[Exercise, ...]:
    """Those for a menu: all but the mined puzzles, which Practise hands out."""
    return load_exercises(extra, language, lambda _: None)[: -len(_mined())]


def teachers_exercises(path: Path, on_skip: Tell = tell) -> tuple[Exercise, ...]:
    """A file's exercises in its order, under ids that no other has. Only the author's goals are filled in."""
    found = read_set(path)
    for reason in found.skipped:
        on_skip(f"Skipped {reason}")
    used, named = {"practise", *(exercise.id for exercise in shipped_exercises("en"))}, []
    for number, exercise in found.exercises.items():
        name = exercise.id or f"{path.stem}-{number}"
        while name in used:
            name += f"-{number}"
        used.add(name)
        title = exercise.title or exercise.id or f"{path.stem} {number}"
        named.append(replace(exercise, id=name, title=title))
    return tuple(named)


def announced_exercises(path: Path, say: Tell = tell) -> tuple[Exercise, ...]:
    """A teacher's exercises, once the user has been told what was read and what was left out."""
    found = read_set(path)
    count, solved = len(found.exercises), sum(bool(one.solution) for one in found.exercises.values())
    say(f"Read {path} as {found.form}: {count} exercise{'s' * (count != 1)}, {solved} with a solution.")
    for remark, parts in found.notes.items():
        if parts:
            say(f"{remark}: {some(parts)}.")
    return teachers_exercises(path, say)


@cache
def shipped_exercises(language: str) -> tuple[Exercise, ...]:
    """The starter set, and then the mined puzzles from the easiest."""
    words, counts = exercise_words(language), Counter[str]()
    exercises = [
        Exercise(
            id=item.id,
            fen=item.fen,
            side="white" if item.fen.split()[1] == "w" else "black",
            themes=item.themes,
            solution=parse_moves(item.fen, item.solution),
            rating=item.rating,
            title=words[item.id]["title"],
            goal=words[item.id]["goal"],
        )
        for item in read_yaml(config_path("exercises", "starter.yaml"), tuple[_Starter, ...])
    ]
    for puzzle in _mined():
        counts[theme := puzzle.themes[0]] += 1
        title = f"{words['titles'][theme]} {counts[theme]}"
        exercises.append(replace(puzzle, title=title, goal=goal_text(language, puzzle.themes, True)))
    return tuple(exercises)


@cache
def _mined() -> tuple[Exercise, ...]:
    return tuple(read_set(config_path("exercises", "mined.csv")).exercises.values())


def puzzle_sets(extra: str = "") -> dict[str, tuple[Exercise, ...]]:
    """The sets that a class can be given: a teacher's file by its name, and each theme's easiest puzzles."""
    sets = {Path(extra).name: teachers_exercises(Path(extra), lambda _: None)} if extra else {}
    for theme in MAIN_THEMES:
        if found := [puzzle for puzzle in _mined() if puzzle.themes[0] == theme]:
            sets.setdefault(theme, tuple(found[:_SET_SIZE]))
    return sets
