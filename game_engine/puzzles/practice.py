"""Which exercise Practise gives a child next."""

from collections.abc import Sequence
from dataclasses import dataclass

from game_engine.puzzles.exercise import Exercise, position_of
from game_engine.puzzles.grading import HINT_STEPS

EASIER_BY = 100  # than her rating, so that she solves about two in three
THEME_WORTH = 450  # in rating points: how far from that a puzzle may be, and still be picked for her theme
VARIETY_WORTH = 80
RETURN_AFTER = 5  # other puzzles; it doubles each time that the puzzle is failed again


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One go at an exercise."""

    exercise: Exercise
    date: str
    solved: bool | None  # none: it was left, or was played as a game
    hints: int = 0

    @property
    def position(self) -> str:
        return position_of(self.exercise.fen)


def next_in_order(exercises: Sequence[Exercise], attempts: Sequence[Attempt]) -> Exercise | None:
    """The first that she has not solved or failed, under its present id or an earlier one."""
    ended = [go for go in attempts if go.solved is not None or not go.exercise.solution]
    tried = {(go.exercise.id, go.position) for go in ended}
    ids = {exercise.id for exercise in exercises}
    renamed = {position for name, position in tried if name not in ids}
    for exercise in exercises:
        position = position_of(exercise.fen)
        if (exercise.id, position) not in tried and position not in renamed:
            return exercise
    return None


def pick(
    pool: Sequence[Exercise], own: Sequence[Exercise], attempts: Sequence[Attempt], rating: float, theme: str
) -> Exercise:
    """A failed puzzle that is due, one of her own, or a new one near her rating, on her theme if one is near.

    Only a new one from the pool follows one of the first two kinds, so that hard ones do not come in a row.
    """
    goes = _without_retries(attempts)
    latest = {go.position: index for index, go in enumerate(goes)}
    special = {position_of(exercise.fen) for exercise in own} | {go.position for go in goes[:-1]}
    if not goes or goes[-1].position not in special:
        fresh = [exercise for exercise in reversed(own) if position_of(exercise.fen) not in latest]
        if found := _due(goes) or next(iter(fresh), None):
            return found
    recent = [go.exercise.themes for go in goes[-2:]]
    wanted = "" if len(recent) == 2 and all(theme in themes for themes in recent) else theme

    def cost(exercise: Exercise) -> tuple[int, float]:
        repeats = sum(not set(themes).isdisjoint(exercise.themes) for themes in recent)
        bonus = THEME_WORTH if wanted in exercise.themes else -VARIETY_WORTH * repeats
        return latest.get(position_of(exercise.fen), -1), abs(exercise.rating - rating + EASIER_BY) - bonus

    return min(pool, key=cost)


def _without_retries(attempts: Sequence[Attempt]) -> list[Attempt]:
    """A retry straight after a try does not show that she has learned it."""
    return [
        attempt
        for before, attempt in zip([None, *attempts], attempts, strict=False)
        if not (before and (before.position, before.date) == (attempt.position, attempt.date))
    ]


def _due(goes: Sequence[Attempt]) -> Exercise | None:
    """The puzzle that has waited longest since she failed it, left it, or was told its move."""
    waiting: dict[str, tuple[int, int]] = {}  # the latest go, and how many in a row went wrong
    for index, go in enumerate(goes):
        _, misses = waiting.pop(go.position, (0, 0))
        if go.exercise.solution and not (go.solved and go.hints < HINT_STEPS):
            waiting[go.position] = index, misses + 1
    for index, misses in waiting.values():
        if len(goes) - 1 - index >= RETURN_AFTER * 2 ** (misses - 1):
            return goes[index].exercise
    return None
