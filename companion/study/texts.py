"""A study's words: the questionnaire, consent, assent and debrief."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from buddy_types import InputError
from buddy_types.documents import read_yaml
from buddy_types.tables import column_key
from companion.study.files import VERSION, check_version

POINTS = 5
_TAKEN = ("child", "condition", "result", "pilot", "simulated")  # the other columns of scores.csv

Text = Annotated[str, Meta(min_length=1, max_length=20_000)]


@dataclass(frozen=True, kw_only=True)
class Item:
    measure: Text
    text: Text
    reverse: bool = False

    def __post_init__(self) -> None:
        if column_key(self.measure) in ("", *_TAKEN):
            raise ValueError(f"a measure cannot be called {self.measure!r}")


@dataclass(frozen=True, kw_only=True)
class Buttons:
    start: Text
    read: Text
    back: Text
    next: Text
    skip: Text
    finish: Text


@dataclass(frozen=True, kw_only=True)
class Questionnaire:
    welcome: Text
    answers: Annotated[tuple[Text, ...], Meta(min_length=POINTS, max_length=POINTS)]
    practice: str = ""
    practice_label: str = ""
    thanks: Text
    not_saved: Text
    buttons: Buttons
    items: Annotated[tuple[Item, ...], Meta(min_length=1, max_length=99)]

    def by_id(self) -> dict[str, Item]:
        """The items in the order asked, named as in `help_2`."""
        counts: Counter[str] = Counter()
        named = {}
        for item in self.items:
            measure = column_key(item.measure)
            counts[measure] += 1
            named[f"{measure}_{counts[measure]}"] = Item(
                measure=measure, text=item.text, reverse=item.reverse
            )
        return named


@dataclass(frozen=True, kw_only=True)
class Debrief:
    everyone: Text
    weak_moves: Text
    no_weak_moves: Text
    closing: str = ""

    def for_child(self, weak_moves: int | None) -> str:
        """The debrief, telling of this child's own games if their count is known."""
        own = self.weak_moves.replace("{count}", str(weak_moves)) if weak_moves else self.no_weak_moves
        parts = [self.everyone, "" if weak_moves is None else own, self.closing]
        return "\n\n".join(part.strip() for part in parts if part)


@dataclass(frozen=True, kw_only=True)
class Texts:
    version: int = VERSION
    validated: bool = False
    questionnaire: Questionnaire
    consent: Text
    assent: Text
    debrief: Debrief


def read_texts(path: Path) -> Texts:
    version = read_yaml(path, dict[str, Any]).get("version", VERSION)
    if not isinstance(version, int):
        raise InputError(f"{path}: the version must be a whole number")
    check_version(version, path)
    return read_yaml(path, Texts)
