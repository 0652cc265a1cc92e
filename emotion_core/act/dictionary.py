"""Sentiment dictionaries: words with their EPA ratings."""

from __future__ import annotations

import csv
import difflib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from emotion_core.act.cells import lines, number
from emotion_core.act.epa import ActError, Epa, to_epa, vector

Raters = Literal["male", "female", "average"]

MAX_RATING = 5.0  # scales differ a little between studies; a larger value has lost its decimal point
_TERM = ("term", "label", "word", "concept")
_DIMENSIONS = ("e|evaluation", "p|potency", "a|activity")
_FIRST = "(m|male|mean)?({})(1|m|male|mean)?"
_SPREAD = re.compile("(?<![a-z])(sd|se|std|stdev|var|variance|deviation|n)(?![a-z])", re.IGNORECASE)
_SECOND = "(f|female)({0})|({0})(2|f|female)"


def _key(term: str) -> str:
    return " ".join(unicodedata.normalize("NFC", term).replace("_", " ").lower().split())


class Dictionary(Mapping[str, Epa]):
    """Terms and their sentiments. Case does not matter, and an underscore is a space."""

    def __init__(self, entries: Mapping[str, ArrayLike], notes: Sequence[str] = ()) -> None:
        self.notes = notes  # how its file was read
        self._entries = {_key(term): to_epa(vector(epa, 3, repr(term))) for term, epa in entries.items()}
        if not self._entries:
            raise ActError("the dictionary has no terms: each row is a term and three or six ratings")
        self._terms, self._ratings = list(self._entries), np.array(list(self._entries.values()))

    def __getitem__(self, term: str) -> Epa:
        try:
            return self._entries[_key(term)]
        except KeyError:
            near = difflib.get_close_matches(_key(term), self._terms, n=1)
            raise KeyError(f"no term {term!r}" + (f"; did you mean {near[0]!r}?" if near else "")) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._terms)

    def __len__(self) -> int:
        return len(self._terms)

    def nearest(self, epa: ArrayLike, count: int = 1) -> list[tuple[str, float]]:
        """The closest terms, each with its Euclidean distance."""
        distances = np.linalg.norm(self._ratings - vector(epa, 3, "the sentiment"), axis=1)
        order = np.argsort(distances, kind="stable")[: max(0, count)]
        return [(self._terms[i], float(distances[i])) for i in order]


def _split(text: str) -> list[tuple[int, list[str]]]:
    """The rows, cut at whichever separator yields the most numbers."""
    numbered = lines(text)

    def cut(line: str, mark: str) -> list[str]:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]

    def score(mark: str) -> int:
        rows = (cut(line, mark) for _, line in numbered[:50])
        return sum(sum(number(cell) is not None for cell in row) >= 3 for row in rows)

    try:
        mark = max("\t;|,", key=score)
        return [(n, cut(line, mark)) for n, line in numbered]
    except csv.Error as error:
        raise ActError(f"not a table: {error}") from None


def _names(header: list[str]) -> list[str]:
    return [re.sub("[^a-z0-9]", "", cell.lower()) for cell in header]


def _find(names: list[str], pattern: str) -> list[int]:
    found = [
        next((i for i, name in enumerate(names) if re.fullmatch(pattern.format(dimension), name)), -1)
        for dimension in _DIMENSIONS
    ]
    return [] if -1 in found else found


def _columns(header: list[str], first: list[str]) -> tuple[int, list[int], int | None]:
    """Where the term, the ratings and actdata's `group` of raters are."""
    names = _names(header)
    term = next((i for i, cell in enumerate(first) if cell and number(cell) is None), 0)
    if ratings := _find(names, _FIRST) + _find(names, _SECOND):
        term = next((names.index(name) for name in _TERM if name in names), term)
        return term, ratings, names.index("group") if "group" in names else None
    if re.fullmatch("[01 ]{9,}", first[term]):  # Interact's institution codes
        raise ActError("without a header, the term must come before its ratings")
    spreads = {i for i, title in enumerate(header) if _SPREAD.search(title)}
    places = [i for i in range(term + 1, len(first) + len(header) + 6) if i not in spreads]
    count = sum(i < len(first) and number(first[i]) is not None for i in places)
    return term, places[: 6 if count > 4 else 3], None


def _rating(row: list[str], column: int, line: int) -> float:
    cell = row[column] if column < len(row) else ""
    value = number(cell)
    if value is None or abs(value) > MAX_RATING:
        raise ActError(f"line {line}: {cell[:20]!r} is not a rating between ±{MAX_RATING:g}")
    return value


def _summary(entries: Mapping[str, list[list[float]]]) -> str:
    """The last term if it is a spreadsheet's sum or mean. Its ratings decide, as `mean` is a term too."""
    *terms, last = list(entries) or [""]
    if not terms or last not in ("total", "sum", "mean", "average"):
        return ""
    above = np.array([epa for term in terms for epa in entries[term]])
    summaries = (above.sum(axis=0), above.mean(axis=0))
    return last if any(np.allclose(entries[last], epa, atol=0.011) for epa in summaries) else ""


def parse_dictionary(text: str, raters: Raters = "average") -> Dictionary:
    """Read rows of a term, men's EPA and women's EPA, or of a term and one EPA. A header may name them."""
    if raters not in ("male", "female", "average"):
        raise ActError(f"the raters are male, female or average, not {raters!r}")
    rows = _split(text)
    start = next((i for i, (_, row) in enumerate(rows) if sum(number(c) is not None for c in row) > 1), None)
    if start is None:
        return Dictionary({})
    first = rows[start][1]
    # Data starts straight after the header, so that a first row with missing ratings is reported.
    start = next((i + 1 for i in range(start) if _find(_names(rows[i][1]), _FIRST)), start)
    header = rows[start - 1][1] if start else []
    term, columns, group = _columns(header, first)
    entries: dict[str, list[list[float]]] = {}
    for line, row in rows[start:]:
        if row == header:
            continue
        values = [_rating(row, column, line) for column in columns]
        if group is not None and "".join(row[group : group + 1]).lower().replace("all", "average") != raters:
            continue
        male, female = values[:3], values[-3:]
        average = [(a + b) / 2 for a, b in zip(male, female, strict=True)]
        epa = {"male": male, "female": female, "average": average}[raters]
        key = _key("".join(row[term : term + 1]))
        if not key or term in columns:
            raise ActError(f"line {line}: the term is missing")
        if epa not in entries.setdefault(key, []):
            entries[key].append(epa)
    whose = f"the {raters} raters'" if len(columns) == 6 or group is not None else "one set of"
    notes = [f"Columns {', '.join(str(column + 1) for column in columns)} give {whose} ratings."]
    if unused := [str(i + 1) for i, cell in enumerate(first) if cell and i not in (term, group, *columns)]:
        notes.append(f"Left out columns {', '.join(unused)}: no term or rating.")
    if headings := [str(line) for line, _ in rows[: max(start - 1, 0)]]:
        notes.append(f"Left out lines {', '.join(headings)}: above the header.")
    if summary := _summary(entries):
        del entries[summary]
        notes.append(f"Left out {summary!r}: a summary of the rows above.")
    # A term with several ratings becomes `term (1)`, `term (2)`, so that the bare term is a KeyError.
    return Dictionary(
        {
            f"{key} ({n})" if len(ratings) > 1 else key: epa
            for key, ratings in entries.items()
            for n, epa in enumerate(ratings, 1)
        },
        notes,
    )
