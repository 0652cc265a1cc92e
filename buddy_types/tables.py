"""Reading CSV, TSV and XLSX tables as people save them, and writing CSV that is safe to open."""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from buddy_types import cells, numerals
from buddy_types.documents import nearest, read_text
from buddy_types.errors import InputError

HEADER_ROWS = 60  # the header is looked for in this many rows from the top


def column_key(title: str) -> str:
    """A title in lower snake case: `Self-Validation ` gives `self_validation`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", title).casefold()).strip("_")


def label_key(label: str) -> str:
    """A label with its case, spacing and separators normalised. A sign counts: `A+` is not `A-`."""
    text = unicodedata.normalize("NFKC", label).casefold().strip("*`. ").removesuffix(".0")
    return "" if label.lower() in cells.BLANKS else re.sub(r"[\s_]+|(?<=[^\W\d])-(?=\w)", "_", text)


def find(patterns: Iterable[str], keys: Sequence[str]) -> str:
    """The key that matches the earliest pattern; empty if none does."""
    return next((key for pattern in patterns for key in keys if re.fullmatch(pattern, key)), "")


@dataclass(frozen=True)
class Row:
    """One row under the header."""

    line: int
    cells: Mapping[str, str]
    source: str = field(default="", repr=False)
    marks: str = field(default="", repr=False)  # the table's decimal marks

    @property
    def where(self) -> str:
        """The file and line, to open a message with."""
        return f"{self.source}, line {self.line}"

    def text(self, column: str) -> str:
        """The cell without surrounding space; empty if it is blank or there is no such column."""
        return self.cells[column] if column in self.cells else self.cells.get(column_key(column), "")

    def number(self, column: str) -> float | None:
        """The finite number in the cell; None if it is blank, `NA` or a dash."""
        try:
            return numerals.parse_number(cell := self.text(column), self.marks)
        except ValueError as error:
            raise InputError(f"{self.where}: {cell[:60]!r} in column {column!r} {error}") from None


@dataclass(frozen=True)
class Table:
    """A header and the rows under it. A column with values and no title is named as in `column_3`."""

    columns: tuple[str, ...]  # as `column_key` gives them
    titles: tuple[str, ...]  # as written
    rows: tuple[Row, ...]
    headings: Sequence[tuple[int, list[str]]] = ()  # the lines above the header, and its repeats


def _header(grid: cells.Grid, wanted: Sequence[Sequence[str]]) -> int | None:
    """The index of the header: the fullest row with the wanted titles, or else the first full one."""
    top = [[column_key(cell) for cell in row] for _, row in grid[:HEADER_ROWS]]
    filled = [sum(map(bool, row)) for _, row in grid[:HEADER_ROWS]]
    if wanted or not top:
        found = [i for i, row in enumerate(top) if all(find(names, row) for names in wanted)]
        return max(found, key=filled.__getitem__, default=None)
    usual = max(Counter(filled).items(), key=lambda item: (item[0] > 1, item[1], item[0]))[0]
    # The first title may be blank, as above the row numbers that R and pandas write.
    return next(i for i, row in enumerate(top) if filled[i] + (usual > 2 and not row[0]) >= usual)


def _fitting(grids: dict[str, cells.Grid], wanted: Sequence[Sequence[str]], path: Path) -> dict[str, int]:
    """For each sheet or separator that gives a header, how many rows near the top fit under it."""
    fits = {}
    for name, grid in grids.items():
        if (start := _header(grid, wanted)) is not None:
            fits[name] = sum(1 < len(row) <= len(grid[start][1]) for _, row in grid[start:HEADER_ROWS])
    rows = [[column_key(c) for c in row if c] for grid in grids.values() for _, row in grid[:HEADER_ROWS]]
    if not rows:
        raise InputError(f"{path} is empty")
    if not fits:
        best = max(rows, key=lambda row: (sum(bool(find(names, row)) for names in wanted), len(row)))
        absent = next(names[0] for names in wanted if not find(names, best))
        seen = f"its columns seem to be {', '.join(best)[:300]}.{nearest(absent, best)}"
        raise InputError(f"{path} has no column {absent!r}; {seen}")
    return {name: fit for name, fit in fits.items() if fit} or fits


def read_table(
    path: str | Path,
    required: Sequence[str | Sequence[str]] = (),  # each a title, or patterns for `find`
    limits: tuple[int, int] = cells.LIMITS,
    on_bad_row: Callable[[InputError], None] | None = None,  # takes a row that is too wide
) -> Table:
    """The table in a file, whatever its separator, encoding, decimal mark or lines above the header."""
    path, wanted = Path(path), [[column_key(name)] if isinstance(name, str) else name for name in required]
    if cells.is_workbook(path):
        sheets = cells.read_sheets(path, limits)
        if len(names := list(_fitting(sheets, wanted, path))) > 1:
            raise InputError(f"{path} has a table on each of the sheets {names}: hide all but one")
        grid, separator = sheets[names[0]], ""
    else:
        top = "\n".join((text := read_text(path))[:100_000].split("\n")[: 2 * HEADER_ROWS])
        tops = {mark: cells.split_text(top, mark, path, cells.LIMITS, whole=False) for mark in "\t;,|"}
        fits = _fitting(tops, wanted, path)
        separator = max(fits, key=lambda mark: (fits[mark], max(len(row) for _, row in tops[mark])))
        grid = cells.split_text(text, separator, path, limits)
    start = _header(grid, wanted) or 0
    header, headings, body = grid[start][1], grid[:start], cells.Grid()
    for line, row in grid[start + 1 :]:
        if separator and any(row[len(header) :]):
            advice = f"give each column a title, and put quotes round any value that holds {separator!r}"
            error = InputError(f"{path}, line {line}: {len(row)} cells under {len(header)} titles: {advice}")
            if not on_bad_row:
                raise error
            on_bad_row(error)
        else:
            (headings if row == header else body).append((line, row))  # files may be joined end to end
    used = {i for _, row in [grid[start], *body] for i, cell in enumerate(row) if cell}
    titles = {i: str(header[i]) if i < len(header) else "" for i in sorted(used)}
    keys = {i: column_key(title) or f"column_{i + 1}" for i, title in titles.items()}
    for key, count in Counter(keys.values()).items():
        if count > 1:
            raise InputError(f"{path}, line {grid[start][0]}: {count} columns are named {key!r}; rename one")
    marks = numerals.decimal_marks({cell for _, row in body for cell in row if type(cell) is str}, separator)
    rows = (Row(n, {keys[i]: r[i] if i < len(r) else "" for i in keys}, str(path), marks) for n, r in body)
    return Table(tuple(keys.values()), tuple(titles.values()), tuple(rows), headings)


def _written(value: object) -> object:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"'{text}" if cells.FORMULA.match(text) and not isinstance(value, (int, float)) else text


def write_csv(
    path: str | Path, columns: Sequence[str], rows: Iterable[Mapping[str, object] | Sequence[object]]
) -> None:
    """Write rows, as mappings or sequences. Text that could run as a formula gets a leading quote mark."""
    listed = ([row.get(column) for column in columns] if isinstance(row, Mapping) else row for row in rows)
    with open(path, "w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
        csv.writer(file).writerows(map(_written, row) for row in (columns, *listed))
