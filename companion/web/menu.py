"""What the pages read from disk: words, children and exercises. Call these off the event loop."""

from pathlib import Path

import buddy_types as bt
from buddy_types.languages import read_words
from companion.settings import Settings
from companion.store import reading
from game_engine.exercises import load_exercises


def words(language: str) -> dict[str, str]:
    """The child's page in one language."""
    return {"language": language.replace("_", "-"), **read_words(language, "page", dict[str, str])}


def names() -> list[str]:
    """The children who have played, and nothing else about them."""
    try:
        return [child.name for child in reading.children() if child.name != bt.GUEST]
    except bt.BuddyError:  # a child can still type their name, and the store tells the operator
        return []


def exercises(settings: Settings) -> list[dict[str, str]]:
    """The exercises to pick from."""
    extra = Path(settings.play.exercises) if settings.play.exercises else None
    found = load_exercises(extra, settings.play.language)
    return [{"id": exercise.id, "title": exercise.title} for exercise in found]
