"""The words of exercises, from each language's `exercises.yaml`."""

from collections.abc import Sequence
from functools import cache

from buddy_types.languages import read_words
from game_engine.coach.words import Words, load_words

LONGEST_COUNTED_MATE = 4  # a goal names the number of moves up to this one, and then it must be kept to


@cache
def exercise_words(language: str) -> dict[str, dict[str, str]]:
    """Each starter's title and goal under its id, and the sections `titles`, `goals` and `results`."""
    words: dict[str, dict[str, str]] = read_words(language, "exercises", dict[str, dict[str, str]])
    return words


def result_text(language: str, key: str, piece: str = "") -> str:
    """Why a puzzle was solved or failed."""
    sentences: dict[str, tuple[str, ...]] = {key: (exercise_words(language)["results"][key],)}
    return Words(pieces=load_words(language).pieces, sentences=sentences).say(key, piece=piece)


def goal_text(language: str, themes: Sequence[str], is_task: bool) -> str:
    """The goal of an exercise whose author gave none."""
    words, goals = load_words(language), exercise_words(language)["goals"]
    for n in range(1, LONGEST_COUNTED_MATE + 1):
        if f"mateIn{n}" in themes:
            return words.say("goal.mateIn1" if n == 1 else "goal.mateInN", n=n)
    if any(theme == "mate" or theme.startswith("mateIn") for theme in themes):
        return words.say("goal.mate")
    if not is_task:
        return words.say("goal.play")
    return next((goals[theme] for theme in themes if theme in goals), words.say("goal.best"))
