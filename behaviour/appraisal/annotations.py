"""Tables of annotated events, as a lab writes them."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from behaviour.appraisal.events import MOVE_SECONDS
from behaviour.appraisal.features import FEATURES
from behaviour.appraisal.neural import EVENT_TYPES
from buddy_types import InputError
from buddy_types.documents import nearest
from buddy_types.tables import Row, column_key, label_key, read_table, write_csv
from emotion_core import EMOTIONS
from emotion_core.neural import DECAY, Annotation

_OTHER_NAMES = {"sad": "distress", "sadness": "distress", "sorry_for": "pity", "time": "t", "seconds": "t"}
_SPARE = re.compile(r"(?<=\D)_(?=\d)|(?<![\d.])0+(?=\d)")  # `Game 01` is `game1`
_COLUMNS = ("game", "t", "event", *FEATURES, *EMOTIONS)


@dataclass(frozen=True)
class Annotations:
    """The annotated games read from a table."""

    episodes: list[list[Annotation]]  # one for each game
    ignored: list[str]  # columns
    emotions: list[str]
    features: list[str]
    headings: list[int] = field(compare=False)  # lines


def read_annotations(path: str | Path) -> Annotations:
    """The games in a table with a row for each event, and a column for each feature and emotion."""
    table = read_table(path, required=["event"])
    columns, ignored = _columns(table.columns, path)
    if not table.rows or not any(name in columns for name in EMOTIONS):
        raise InputError(f"{path} needs rows, and a column for at least one of {', '.join(EMOTIONS)}")
    games: dict[str, list[Annotation]] = {}
    game = ""
    for row in table.rows:
        # People often name a game on its first row alone, and do not mind its case or spaces.
        game = _SPARE.sub("", label_key(row.text("game"))) or game
        earlier = games.setdefault(game, [])
        t = row.number(columns["t"]) if "t" in columns else len(earlier) * MOVE_SECONDS
        if t is None or not 0 <= t <= 1e10:
            raise InputError(f"{row.where}: the time must be a number of seconds, from 0")
        if earlier and t < earlier[-1].t:
            raise InputError(f"{row.where}: time runs backwards; name each game in a column `game`")
        earlier.append(_annotation(row, t, columns))
    emotions, features = ([name for name in names if name in columns] for names in (EMOTIONS, FEATURES))
    return Annotations(list(games.values()), ignored, emotions, features, [n for n, _ in table.headings])


def _columns(titles: Sequence[str], path: str | Path) -> tuple[dict[str, str], list[str]]:
    """The column title for each recognised field, and the titles that were not recognised."""
    columns: dict[str, str] = {}
    ignored = []
    for title in titles:
        name = _OTHER_NAMES.get(title, title)
        if name in columns:
            raise InputError(f"{path}: the columns {columns[name]!r} and {title!r} mean the same")
        if name in _COLUMNS:
            columns[name] = title
        elif near := difflib.get_close_matches(title, [c for c in _COLUMNS if c not in titles], 1, 0.8):
            raise InputError(f"{path}: unknown column {title!r}. Did you mean {near[0]!r}?")
        else:
            ignored.append(title)
    return columns, ignored


def _annotation(row: Row, t: float, columns: dict[str, str]) -> Annotation:
    event = column_key(row.text("event"))
    if event not in EVENT_TYPES:
        advice = nearest(event, EVENT_TYPES) or f" The events are {', '.join(EVENT_TYPES)}."
        raise InputError(f"{row.where}: unknown event {row.text('event')[:60]!r}.{advice}")
    emotions = {name: _number(row, columns[name], 0, 1) for name in EMOTIONS if name in columns}
    if all(value is None for value in emotions.values()):
        raise InputError(f"{row.where}: no emotion is annotated; for none at all, write 0 under one")
    features = {name: _number(row, name, *span) or 0.0 for name, span in FEATURES.items() if name in columns}
    felt = {name: value or 0.0 for name, value in emotions.items()}
    return Annotation(t, event, {} if event == DECAY else features, felt)


def _number(row: Row, column: str, low: float, high: float) -> float | None:
    value = row.number(column)
    if value is not None and not low <= value <= high:
        raise InputError(f"{row.where}: {column} must be from {low} to {high}, not {value:g}")
    return value


def write_annotations(path: str | Path, episodes: Sequence[Sequence[Annotation]]) -> None:
    """Write a table that `read_annotations` reads."""
    felt = {name for episode in episodes for annotation in episode for name in annotation.emotions}
    emotions = dict.fromkeys((name for name in EMOTIONS if name in felt), 0.0)
    rows = [
        {
            "game": game,
            "t": a.t,
            "event": a.event,
            **dict.fromkeys(FEATURES),
            **a.features,
            **emotions,
            **a.emotions,
        }
        for game, episode in enumerate(episodes, 1)
        for a in episode
    ]
    write_csv(path, ["game", "t", "event", *FEATURES, *emotions], rows)
