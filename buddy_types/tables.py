"""Reading CSV, TSV and XLSX tables as people save them, and writing CSV that is safe to open."""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from buddy_types import cells, numerals
from buddy_types.cells import Grid
from buddy_types.documents import nearest
from buddy_types.errors import InputError

HEADER_ROWS = 60  # the header is looked for in this many rows from the top


def column_key(title: str) -> str:
    """A title in lower snake case: `Self-Validation ` gives `self_validation`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", title).casefold()).strip("_")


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
        return str(self._cell(column))

    def number(self, column: str) -> float | None:
        """The cell's finite number; None if it is blank, `NA`, `n/a` or a dash."""
        cell = self._cell(column)
        try:
            return numerals.parse_number(cell, self.marks)
        except ValueError as error:
            raise InputError(f"{self.where}: {str(cell)[:60]!r} in column {column!r} {error}") from None

    def _cell(self, column: str) -> str:
        return self.cells[column] if column in self.cells else self.cells.get(column_key(column), "")


@dataclass(frozen=True)
class Table:
    """A header and the rows under it. A column with values and no title is named as in `column_3`."""

    columns: tuple[str, ...]  # as `column_key` gives them
    titles: tuple[str, ...]  # as written
    rows: tuple[Row, ...]


def _header(grid: Grid, required: Sequence[str]) -> int | None:
    """The index of the header: the first row with the required titles, or else the first full one."""
    top = [row for _, row in grid[:HEADER_ROWS]]
    if required:
        found = [i for i, row in enumerate(top) if set(required) <= {column_key(cell) for cell in row}]
        # A line of details above the table, such as "Condition: all", is narrower than the header.
        return max(found, key=lambda i: sum(map(bool, top[i])), default=None)
    if not top:
        return None
    filled = [sum(map(bool, row)) for row in top]
    usual = max(Counter(filled).items(), key=lambda item: (item[0] > 1, item[1], item[0]))[0]
    # The first title may be blank, as above the row numbers that R and pandas write.
    return next(i for i, row in enumerate(top) if filled[i] + (usual > 2 and not row[0]) >= usual)


def _missing(grids: Iterable[Grid], required: Sequence[str], where: str) -> InputError:
    rows = [[column_key(cell) for cell in row if cell] for grid in grids for _, row in grid[:HEADER_ROWS]]
    if not rows:
        return InputError(f"{where} is empty")
    best = max(rows, key=lambda row: (len(set(row) & set(required)), len(row)))
    absent = [key for key in required if key not in best]
    return InputError(
        f"{where} has no column {', '.join(map(repr, absent))}; "
        f"its columns seem to be {', '.join(best)[:300]}.{nearest(absent[0], best)}"
    )


def _text_grid(path: Path, required: Sequence[str]) -> tuple[Grid, str]:
    """The cells under the separator that best fits the top of the file."""
    text, separators = cells.table_text(path)
    tops = {mark: cells.split_text(text, mark, str(path), HEADER_ROWS) for mark in separators}

    def fit(separator: str) -> tuple[bool, bool, float, int]:
        top = tops[separator]
        start = _header(top, required)
        if start is None:
            return False, False, 0, 0
        width = len(top[start][1])
        fitting = sum(min(2, width) <= len(row) <= width for _, row in top[start:])
        return True, width > 1, fitting if width > 1 else 0, width

    separator = max(separators, key=fit)
    if not fit(separator)[0]:
        raise _missing(tops.values(), required, str(path))
    return cells.split_text(text, separator, str(path)), separator


def _sheet_grid(path: Path, required: Sequence[str]) -> Grid:
    sheets = cells.read_sheets(path)
    fitting = [name for name, grid in sheets.items() if _header(grid, required) is not None]
    if not fitting:
        raise _missing(sheets.values(), required, str(path))
    fitting = [name for name in fitting if any(len(row) > 1 for _, row in sheets[name])] or fitting
    if len(fitting) > 1:
        names = ", ".join(map(repr, fitting))
        raise InputError(
            f"{path} has a table on each of the sheets {names}: hide all but one, or save it as CSV"
        )
    return sheets[fitting[0]]


def read_table(path: str | Path, required: Sequence[str] = ()) -> Table:
    """The table in a file, whatever its separator, encoding, decimal mark or lines above the header."""
    path, required = Path(path), [column_key(title) for title in required]
    workbook = cells.is_workbook(path)
    grid, separator = (_sheet_grid(path, required), "") if workbook else _text_grid(path, required)
    start = _header(grid, required) or 0
    header_line, header = grid[start]
    body = [(line, row) for line, row in grid[start + 1 :] if row != header]  # files joined end to end
    for line, row in body:
        if len(row) > len(header) and not workbook:
            raise InputError(
                f"{path}, line {line}: {len(row)} cells under a header of {len(header)}. Give every column "
                f"a title, and put quotes round any value that holds {separator!r}, such as a decimal comma"
            )
    used = {i for _, row in [grid[start], *body] for i, cell in enumerate(row) if cell}
    titles = {i: str(header[i]) if i < len(header) else "" for i in sorted(used)}
    keys = {i: column_key(title) or f"column_{i + 1}" for i, title in titles.items()}
    for key, count in Counter(keys.values()).items():
        if count > 1:
            raise InputError(f"{path}, line {header_line}: {count} columns are named {key!r}; rename one")
    marks = numerals.decimal_marks(cell for _, row in body for cell in row)
    if not marks and separator == ";":
        # Semicolons are what spreadsheets write where the comma is the decimal mark.
        marks = "" if any("." in cell for _, row in body for cell in row) else ","
    rows = (
        Row(line, {key: row[i] if i < len(row) else "" for i, key in keys.items()}, str(path), marks)
        for line, row in body
    )
    return Table(tuple(keys.values()), tuple(titles.values()), tuple(rows))


def _written(value: object) -> object:
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return str(value)
    text = str(value)
    return f"'{text}" if cells.is_formula(text) else text


def write_csv(
    path: str | Path, columns: Sequence[str], rows: Iterable[Mapping[str, object] | Sequence[object]]
) -> None:
    """Write rows, as mappings or sequences. Text that could run as a formula gets a leading quote mark."""
    # The byte-order mark is what makes Excel read UTF-8.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_written, columns))
        for row in rows:
            values = [row.get(column) for column in columns] if isinstance(row, Mapping) else row
            writer.writerow(map(_written, values))
