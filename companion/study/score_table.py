"""Scores from a researcher's own table: which rows are children, and which columns are measures."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from buddy_types import CONDITIONS, InputError
from buddy_types.cells import BLANKS
from buddy_types.tables import Row, column_key, read_table
from companion.study.scores import Column, Scores

MAX_CONDITIONS = 20
MAX_MEASURES = 200
MAX_ROWS = 100_000
MAX_SCORE = 1e100  # its square must stay finite

_WHO = r"(child|participant|subject|student|pupil|respondent|person|user|case|row)"
_IDENTIFIER = re.compile(
    rf"({_WHO}_?)?(id|no|nr|num|number|code|name)|{_WHO}|.*_id|id_.*|pid|pseudonym|index|(column|unnamed)_\d+"
)
_REMARK = re.compile(r"(.*_)?date|timestamp|notes?|comments?|remarks?|pilot|simulated")
_RESULT = re.compile(r"(end_?)?(game_?)?(result|outcome)|winner")
_SUMMARY = re.compile(r"(grand_)?totals?|sum|means?|averages?|avg|median|sd|std|stdev|count|média|soma")
_ITEM = re.compile(r"(.*[^\W\d_])[_.-]?\d{1,2}r?")
_NUMERIC = re.compile(r"[+−-]?([\d.,' ]*\d[\d.,' ]*(e[+-]?\d+)?|nan|inf|infinity)|[=#].+", re.IGNORECASE)
_YES = ("true", "yes", "y", "1", "1.0", "x", "pilot", "simulated", "sim", "verdadeiro")
_MISSING_CODES = (-999, -99, -9, 99, 999)


def _folded(label: str) -> str:
    """A label with its case, spacing and separators normalised. A sign counts: `A+` is not `A-`."""
    text = unicodedata.normalize("NFKC", label).casefold().strip("*`. ")
    return re.sub(r"[\s_]+|(?<=[^\W\d])-(?=\w)", "_", text)


def _blank(text: str) -> bool:
    return text.lower() in BLANKS


def _labels(rows: Sequence[Row], column: str) -> list[str]:
    """Each row's label, in the paper's spelling or else the table's commonest."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        spellings[_folded(row.text(column))][row.text(column)] += 1
    shown = {key: key if key in CONDITIONS else seen.most_common(1)[0][0] for key, seen in spellings.items()}
    return ["" if _blank(row.text(column)) else shown[_folded(row.text(column))] for row in rows]


def _children(rows: Sequence[Row], notes: list[str]) -> list[Row]:
    """The rows without units, footnotes, totals and pilots."""
    counts = Counter(_folded(row.text("condition")) for row in rows)
    only_pilots = all(row.text("pilot").lower() in _YES for row in rows)
    kept = []
    for row in rows:
        condition = row.text("condition")
        lone = _blank(condition) or counts[_folded(condition)] == 1
        if lone and any(_SUMMARY.fullmatch(column_key(cell)) for cell in row.cells.values()):
            notes.append(f"Line {row.line} is left out as a summary row.")
        elif row.text("pilot").lower() in _YES and not only_pilots:
            notes.append(f"Line {row.line} is left out as a pilot.")
        elif lone and not any(
            _NUMERIC.fullmatch(cell) for key, cell in row.cells.items() if not _IDENTIFIER.fullmatch(key)
        ):
            notes.append(f"Line {row.line} is left out: it holds no score.")
        elif _blank(condition):
            raise InputError(
                f"{row.where}: this row has scores and no condition; fill it in or delete the row"
            )
        else:
            kept.append(row)
    return kept


def _is_slip(label: str, other: str, counts: Counter[str]) -> bool:
    """Whether a label looks like a typo of `other`: similar to it, and rare."""
    ours, theirs = _folded(label)[:80], _folded(other)[:80]
    if label in CONDITIONS or counts[label] >= counts[other]:
        return False
    if difflib.SequenceMatcher(None, ours, theirs).ratio() < 0.85:
        return False
    series = re.search(r"\d|_.{1,4}$", ours)  # dose_1 and dose_2 differ on purpose
    return counts[label] <= 2 if other in CONDITIONS else counts[label] == 1 and not series


def _conditions(rows: Sequence[Row], path: Path, notes: list[str]) -> list[str]:
    labels = _labels(rows, "condition")
    counts = Counter(labels)
    if not 2 <= len(counts) <= MAX_CONDITIONS:
        raise InputError(f"{path} needs scores in 2 to {MAX_CONDITIONS} conditions, and has {len(counts)}")
    for label, count in counts.items():
        row = rows[labels.index(label)]
        for other in counts:
            if _is_slip(label, other, counts):
                raise InputError(f"{row.where}: the condition {label!r} looks like a slip for {other!r}")
        if count == 1:
            notes.append(f"Only line {row.line} has the condition {label!r}.")
    return labels


def _measure(rows: Sequence[Row], column: str, notes: list[str]) -> Column | None:
    """A column's numbers, or None if it is mostly text. One bad cell among numbers is an error."""
    filled = [row.text(column) for row in rows if not _blank(row.text(column))]
    if not filled or 2 * sum(bool(_NUMERIC.fullmatch(cell)) for cell in filled) < len(filled):
        return None
    if all(re.fullmatch(r"\d\d?\.\d\d?\.\d\d(\d\d)?", cell) for cell in filled):  # dates
        return None
    values = [row.number(column) for row in rows]
    for row, value in zip(rows, values, strict=True):
        if value is not None and abs(value) > MAX_SCORE:
            raise InputError(
                f"{row.where}: {value:g} in column {column!r} is over the limit of {MAX_SCORE:g}"
            )
    odd = {value for value in values if value is not None and not 0 <= value <= 10}
    if odd and odd <= set(_MISSING_CODES):
        notes.append(
            f"Column {column!r} holds {min(odd):g}, taken as a score. If it means missing, blank it."
        )
    return values


def _scales(measures: dict[str, Column]) -> dict[str, dict[str, Column]]:
    """Numbered columns of ratings, such as help_1 and help_2, are the items of one scale."""
    scales: defaultdict[str, dict[str, Column]] = defaultdict(dict)
    for name in sorted(measures):
        ratings = all(value is None or value in range(11) for value in measures[name])
        if ratings and (item := _ITEM.fullmatch(name)) and len(item[1]) > 2:
            scales[item[1]][name] = measures[name]
    return {scale: items for scale, items in scales.items() if len(items) > 1}


def read_scores(path: Path) -> Scores:
    """The scores in a table with a `condition` column and a column for each measure."""
    table = read_table(path, ["condition"])
    if len(table.rows) > MAX_ROWS or len(table.columns) > MAX_MEASURES:
        raise InputError(f"{path} is over the limit of {MAX_ROWS} rows or {MAX_MEASURES} columns")
    notes: list[str] = []
    rows = _children(table.rows, notes)
    if not rows:
        raise InputError(f"{path} has no row with a condition and a score")
    conditions = _conditions(rows, path, notes)
    measures: dict[str, Column] = {}
    results: Sequence[str] = ()
    ignored = []
    for column, title in zip(table.columns, table.titles, strict=True):
        if column == "condition":
            continue
        described = _IDENTIFIER.fullmatch(column) or _REMARK.fullmatch(column)
        values = None if described else _measure(rows, column, notes)
        if values is not None:
            measures["_".join(title.casefold().split())] = values
        if _RESULT.fullmatch(column) and not results and (values is None or len(set(values) - {None}) <= 3):
            numbered = ["" if value is None else f"{value:g}" for value in values or ()]
            results = numbered or [_folded(label) for label in _labels(rows, column)]
        elif values is None:
            ignored.append(title or column)
        if column in ("id", "child", "participant", "pseudonym", "subject"):
            who = Counter((row.text(column), label) for row, label in zip(rows, conditions, strict=True))
            if twice := [name for (name, _), count in who.items() if name and count > 1]:
                notes.append(
                    f"{title} {twice[0]!r} has several rows; the tests take each row as another child."
                )
    if not measures:
        raise InputError(
            f"{path} has no column of numbers to analyse besides {', '.join(ignored) or 'condition'}"
        )
    if ignored:
        notes.append(f"Not measures (identifiers, text or empty): {', '.join(ignored)}.")
    return Scores(
        conditions=conditions,
        measures=measures,
        results=results,
        items=_scales(measures),
        simulated=any(row.text("simulated").lower() in _YES for row in rows),
        notes=notes,
    )
