"""The phrases in `config/phrases/`, dealt so that they do not repeat."""

import functools
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import get_args

from buddy_types import InputError, Manner
from buddy_types.documents import nearest, read_yaml
from buddy_types.resources import config_path


@dataclass(frozen=True)
class Phrase:
    """One way of saying something."""

    text: str
    needs: frozenset[str]  # its placeholders
    manner: str | None


Phrases = dict[str, tuple[Phrase, ...]]


def read_phrases(path: Path, like: Phrases | None = None) -> Phrases:
    """A file of phrases. With `like`, it must have the same keys and no other placeholders."""
    phrases: Phrases = {}
    for key, entry in read_yaml(path, dict[str, list[str] | dict[str, list[str]]]).items():
        groups = entry.items() if isinstance(entry, dict) else [(None, entry)]
        phrases[key] = tuple(
            _phrase(text, manner, f"{path}: {key}") for manner, texts in groups for text in texts
        )
        if all("name" in phrase.needs for phrase in phrases[key]):
            raise InputError(f"{path}: {key} needs at least one phrase without $name")
    if not phrases:
        raise InputError(f"{path} has no phrases")
    if like:
        _check_alike(phrases, like, path)
    return phrases


def _check_alike(phrases: Phrases, like: Phrases, path: Path) -> None:
    for key in sorted({*phrases, *like}):
        if key not in phrases or key not in like:
            fault = "is missing" if key in like else f"is not a known key.{nearest(key, like)}"
            raise InputError(f"{path}: {key} {fault}")
        allowed = {"name"}.union(*(phrase.needs for phrase in like[key]))
        if unknown := sorted({need for phrase in phrases[key] for need in phrase.needs} - allowed):
            raise InputError(f"{path}: {key} cannot use ${unknown[0]}")


def _phrase(text: str, manner: str | None, where: str) -> Phrase:
    if manner is not None and manner not in get_args(Manner):
        raise InputError(f"{where}: unknown manner {manner!r}.{nearest(manner, get_args(Manner))}")
    found = list(Template.pattern.finditer(text))
    if not text.strip() or any(match["invalid"] is not None for match in found):
        raise InputError(f"{where}: {text!r} is empty or has a stray $")
    return Phrase(
        text, frozenset(filter(None, (match["named"] or match["braced"] for match in found))), manner
    )


@functools.cache
def shipped_phrases(language: str) -> Phrases:
    """The phrases that come with the package. English says which keys there are."""
    like = None if language == "en" else shipped_phrases("en")
    return read_phrases(config_path("phrases", f"{language}.yaml"), like)


class Phrasebook:
    """Says every phrase of a key once before any twice, and never the same twice running."""

    def __init__(self, phrases: Phrases, rng: random.Random, name: str = "") -> None:
        self._phrases, self._rng, self._name = phrases, rng, name
        self._uses: Counter[Phrase] = Counter()
        self._last: dict[str, Phrase] = {}
        self.manner: Manner | None = None

    def __contains__(self, key: str) -> bool:
        return key in self._phrases

    def say(self, key: str, *, named: bool = False, **values: str) -> str:
        """A phrase with its values filled in. `named` prefers one that has the child's name."""
        fitting = [phrase for phrase in self._phrases[key] if self._name or "name" not in phrase.needs]
        if named:
            fitting = [phrase for phrase in fitting if "name" in phrase.needs] or fitting
        if self.manner:
            fitting = [phrase for phrase in fitting if phrase.manner in (None, self.manner)] or fitting
        fitting = [phrase for phrase in fitting if phrase is not self._last.get(key)] or fitting
        fewest = min(self._uses[phrase] for phrase in fitting)
        phrase = self._last[key] = self._rng.choice([p for p in fitting if self._uses[p] == fewest])
        self._uses[phrase] += 1
        # One pass, so that nothing in a name is ever read as a placeholder.
        return Template(phrase.text).safe_substitute(values, name=self._name)

    def sentence(self, key: str, **values: str) -> str:
        """A phrase that may start with a value, and so needs its capital."""
        text = self.say(key, named=False, **values)
        return text[:1].upper() + text[1:]

    def listing(self, items: list[str]) -> str:
        """As in "a, b and c"."""
        return (
            items[0] if len(items) == 1 else self.say("word.and", first=", ".join(items[:-1]), last=items[-1])
        )
