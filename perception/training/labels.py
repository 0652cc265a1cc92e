"""Reads which pictures and which stretches of video show which feeling."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from buddy_types import InputError
from buddy_types.documents import nearest, read_yaml
from buddy_types.resources import config_path
from buddy_types.tables import Row, find, label_key, read_table
from buddy_types.terminal import tell
from perception.camera import PICTURE_SUFFIXES, pictures_in
from perception.svm import CLASSES

Votes = tuple[float, ...]  # the share of raters for each of CLASSES

_NAMES = read_yaml(config_path("tables", "labels.yaml"), dict[str, list[str]])
WORDS = {word: name for name in CLASSES for word in _NAMES[name]}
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
    if word.casefold() not in WORDS:
        raise InputError(f"{where}: {word!r} is not one of {', '.join(CLASSES)}.{nearest(word, CLASSES)}")
    return tuple(float(name == WORDS[word.casefold()]) for name in CLASSES)


def seconds(rows: Sequence[Row], name: str, times: str = "") -> Iterator[float]:
    """A column of times, written in seconds or as in 1:05.5 or 0:01:05. A blank is NaN."""
    exact = any(re.search(r":\d+:(?!00)\d\d$", row.text(name)) for row in rows)  # a typed 1:04.5 is no sign
    for row in rows:
        if clock := _CLOCK.fullmatch(row.text(name)):
            value = int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
            doubtful = value and clock[1] and clock[3] == "00"  # a spreadsheet makes 1:04:00 of a typed 1:04
            if doubtful and not times and (value >= 3600 or not exact):
                raise InputError(f"{row.where}: was {clock[0]} typed as m:ss? Give --times minutes or hours")
            yield value / 60 if doubtful and times == "minutes" else value
        else:
            yield math.nan if (number := row.number(name)) is None else number


def intervals(path: Path, times: str = "") -> list[tuple[Row, str, float, float]]:
    """Each row with its word, start and end. A START of BORIS's takes its STOP, and a POINT has no length."""
    table = read_table(path, ([*_NAMES["label"], "negative"], [*_NAMES["file"], *_NAMES["start"], "time"]))
    label, start, end, status = (find(_NAMES[k], table.columns) for k in ("label", "start", "end", "status"))
    starts = seconds(table.rows, start or ("time" if label == "behavior" else ""), times)
    above = Row(0, {cells[0]: cells[-1] for _, cells in table.headings if cells[1:]}, str(path), ".")
    found, opened = [], dict[tuple[str, ...], tuple[Row, float]]()
    for row, first, last in zip(table.rows, starts, seconds(table.rows, end, times), strict=True):
        key, mark = tuple(map(row.text, (label, *_NAMES["paired by"]))), row.text(status).upper()
        if mark == "STOP" and key in opened:
            (row, first), last = opened.pop(key), first
        elif mark in ("START", "STOP") and not end:
            if key in opened:  # an earlier START never stopped
                opened[(row.where,)] = opened.pop(key)
            opened[key if mark == "START" else (row.where,)] = row, first
            continue
        offset = row.number("time_offset_s") or above.number("Time offset (s)") or 0.0
        found.append((row, key[0], first - offset, (first if mark == "POINT" else last) - offset))
    if table.headings and label != "behavior":
        tell(f"Left out {path}, line {', '.join(str(line) for line, _ in table.headings):.200}: a heading.")
    for row, _ in opened.values():
        tell(f"Left out {row.where}: this START or STOP has no partner.")
    return found


def column_for(kind: str, row: Row) -> str:
    """The column that names a row's file or child; empty if there is none."""
    return find(_NAMES[kind], list(row.cells))


def _votes(row: Row, word: str) -> Votes:
    if word or "negative" not in row.cells:
        return votes_for(word, row.where)
    others = {name: [key for key in row.cells if WORDS.get(key) == name] for name in CLASSES}
    if not others["positive"]:
        raise InputError(f"{row.source} has votes for negative, but no column 'positive'")
    columns = ([name] if name in row.cells else others[name] for name in CLASSES)
    counts = [sum(row.number(key) or 0.0 for key in keys) for keys in columns]
    if min(counts) < 0 or not sum(counts):
        raise InputError(f"{row.where}: votes cannot be negative, and at least one must be cast")
    return tuple(count / sum(counts) for count in counts)


def _beside(row: Row, column: str) -> Path:
    """The file in a cell. BORIS writes whole paths, perhaps another computer's."""
    folder, written = Path(row.source).parent, Path(row.text(column).replace("\\", "/"))
    path = folder / (written.name if "media" in column and not (folder / written).is_file() else written)
    if not path.is_file():
        raise InputError(f"{row.where}: there is no {column or 'file'} {row.text(column)!r} beside the table")
    return path.resolve()


def _from_table(path: Path, times: str) -> Iterator[Label]:
    videos, written, left = dict[str, Path](), dict[Path, str](), dict[str, list[str]]()
    for row, word, start, end in intervals(path, times):
        file, child = column_for("file", row), column_for("child", row)
        left["not needed"] = [key for key in row.cells if not any(key in names for names in _NAMES.values())]
        if "behavior" in row.cells and (start == end or word.casefold() not in WORDS):
            left.setdefault(f"{word!r:.60} is a point, or no feeling", []).append(f"line {row.line}")
            continue
        still = (source := _beside(row, file)).suffix.lower() in PICTURE_SUFFIXES
        if not still and not 0 <= start < end:
            raise InputError(f"{row.where}: a video needs a start and end, and must end after it starts")
        if "media" in file and (other := written.setdefault(source, row.text(file))) != row.text(file):
            raise InputError(f"{row.where}: this video and {other} would both be {source}: correct the paths")
        first = videos.setdefault(observation := row.text("observation_id"), source)
        if re.match("player #1:[^|]*;", row.text("source")) or (row.text("total_length") and first != source):
            raise InputError(f"{row.where}: BORIS counts time across these videos: give each an observation")
        name = label_key(row.text(child)).replace("no_focal_subject", "") or observation
        if child and not name and "behavior" not in row.cells:
            raise InputError(f"{row.where}: {child} is blank, so the row cannot be held out with its child")
        turns = _beside(row, "turns") if row.text("turns") else None
        yield Label(source, _votes(row, word), name, None if still else (start, end), turns, row.where)
    for why in filter(left.get, left):
        tell(f"Left out {', '.join(left[why]):.400}: {why}.")


def _from_folders(root: Path) -> Iterator[Label]:
    for path in pictures_in(root, deep=True):
        folders = [label_key(name) for name in path.relative_to(root).parts[:-1]]
        if len(words := [name for name in folders if name in WORDS]) != 1:
            raise InputError(f"{path} has no label: put it under one folder of {CLASSES}, or in labels.csv")
        child = next((name for name in folders if name not in WORDS), "")
        yield Label(path, votes_for(words[0], str(path)), child, where=str(path))


def read_labels(path: Path, times: str = "") -> list[Label]:
    """The labels in a table, in a folder's labels.csv, or in the names of its subfolders."""
    if path.suffix.lower() in {".mp4", ".mkv", ".mov", ".avi", ".webm", *PICTURE_SUFFIXES}:
        raise InputError(f"give the table that labels {path.name} instead: file, start, end, label, child")
    source = next((p for p in sorted(path.glob("*")) if p.name.lower() in _NAMES["in a folder"]), path)
    if not (labels := list(_from_folders(source) if source.is_dir() else _from_table(source, times))):
        raise InputError(f"{path} holds no labelled pictures or videos")
    tell(f"Read {source}. Labels: {len(labels)}. Named children: {len({x.child for x in labels} - {''})}.")
    return labels
