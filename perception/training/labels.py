"""Reads which pictures and which stretches of video show which feeling."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from buddy_types import InputError
from buddy_types.documents import nearest
from buddy_types.tables import Row, Table, read_table
from perception.camera import PICTURE_SUFFIXES, pictures_in
from perception.svm import CLASSES

Votes = tuple[float, ...]  # the share of raters for each of CLASSES

_WORDS = {
    **dict.fromkeys(("positive", "pos", "happy", "happiness", "smile", "smiling"), "positive"),
    **dict.fromkeys(("neutral", "neu", "calm"), "neutral"),
    **dict.fromkeys(
        ("negative", "neg", "upset", "sad", "sadness", "angry", "anger", "fear", "disgust"), "negative"
    ),
}
_FILE = ("file", "video", "image", "path", "filename", "file_name")
_LABEL = ("label", "valence", "feeling")
_CHILD = ("child", "child_id", "person", "participant", "subject")
_START, _END = ("start", "start_s", "start_time", "from"), ("end", "end_s", "end_time", "to", "stop")
_TABLES = ("labels.csv", "labels.tsv", "labels.xlsx")
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d(?:[.,]\d+)?)")


@dataclass(frozen=True)
class Label:
    """A picture, or an interval of a video, and how it was rated."""

    path: Path
    votes: Votes
    child: str = ""
    interval: tuple[float, float] | None = None
    turns: Path | None = None  # the game that the video shows
    where: str = ""


def votes_for(word: str, where: str) -> Votes:
    """One rater's label as votes."""
    if word.casefold() not in _WORDS:
        raise InputError(
            f"{where}: the label {word!r} is not one of {', '.join(CLASSES)}.{nearest(word, CLASSES)}"
        )
    return tuple(float(name == _WORDS[word.casefold()]) for name in CLASSES)


def column(table: Table, names: Iterable[str]) -> str:
    """The first of some names that a table has; empty if none."""
    return next((name for name in names if name in table.columns), "")


def seconds(row: Row, name: str) -> float:
    """A time written in seconds, or as in 1:05.5 or 0:01:05."""
    if clock := _CLOCK.fullmatch(row.text(name)):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
    value = row.number(name)
    if value is None or value < 0:
        raise InputError(f"{row.where}: {name} must be a time in seconds from the video's start")
    return value


def _votes(row: Row, label: str) -> Votes:
    if label:
        return votes_for(row.text(label), row.where)
    counts = [row.number(name) or 0.0 for name in CLASSES]
    if min(counts) < 0 or not sum(counts):
        raise InputError(f"{row.where}: votes cannot be negative, and at least one must be cast")
    return tuple(count / sum(counts) for count in counts)


def _beside(table: Path, row: Row, name: str) -> Path:
    path = table.parent / row.text(name).replace("\\", "/")
    if not path.is_file():
        raise InputError(f"{row.where}: there is no file {row.text(name)!r} beside the table")
    return path.resolve()


def _from_table(path: Path) -> list[Label]:
    table = read_table(path)
    file, label, child, start, end = (column(table, names) for names in (_FILE, _LABEL, _CHILD, _START, _END))
    if not file or not (label or {"positive", "negative"} <= set(table.columns)):
        table = read_table(path, ("file", "label"))  # names what is missing
        file, label, child, start, end = (
            column(table, names) for names in (_FILE, _LABEL, _CHILD, _START, _END)
        )
    labels = []
    for row in table.rows:
        source, interval = _beside(path, row, file), None
        if source.suffix.lower() not in PICTURE_SUFFIXES:
            if not (start and end):
                raise InputError(f"{row.where}: a video needs the columns start and end, in seconds")
            interval = seconds(row, start), seconds(row, end)
            if interval[0] >= interval[1]:
                raise InputError(f"{row.where}: the interval must end after it starts")
        if child and not row.text(child):
            raise InputError(
                f"{row.where}: {child} is blank, so this row could not be held out with its child"
            )
        turns = _beside(path, row, "turns") if row.text("turns") else None
        name = row.text(child).casefold() if child else ""
        labels.append(Label(source, _votes(row, label), name, interval, turns, row.where))
    return labels


def _from_folders(root: Path) -> list[Label]:
    labels = []
    for path in pictures_in(root, deep=True):
        folders = [name.casefold() for name in path.relative_to(root).parts[:-1]]
        words = [name for name in folders if name in _WORDS]
        if len(words) != 1:
            raise InputError(
                f"{path} has no label: put it under one folder of {', '.join(CLASSES)}, or in labels.csv"
            )
        child = next((name for name in folders if name not in _WORDS), "")
        labels.append(Label(path, votes_for(words[0], str(path)), child, where=str(path)))
    return labels


def read_labels(path: Path) -> list[Label]:
    """The labels in a table, in a folder's labels.csv, or in the names of its subfolders."""
    if path.is_dir():
        tables = [entry for entry in sorted(path.iterdir()) if entry.name.lower() in _TABLES]
        labels = _from_table(tables[0]) if tables else _from_folders(path)
    elif path.suffix.lower() in {".mp4", ".mkv", ".mov", ".avi", ".webm", *PICTURE_SUFFIXES}:
        raise InputError(f"give the table that labels {path.name} instead: file, start, end, label, child")
    else:
        labels = _from_table(path)
    if not labels:
        raise InputError(f"{path} holds no labelled pictures or videos")
    return labels
