"""The cells of a text table or a workbook."""

import csv
import datetime
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path

from buddy_types.documents import MAX_TEXT_BYTES
from buddy_types.errors import InputError

MAX_CELLS = 5_000_000
LIMITS = (200_000, 2_000)  # rows and columns
BLANKS = frozenset({"", "na", "n/a", "n.a.", "#n/a", "#null!", "null", "-", "–", "—", "."})
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠﹦﹢﹣﹫⁼⁺₌₊﬩]")  # the start of what a spreadsheet might run

Grid = list[tuple[int, list[str]]]  # the rows that hold anything, each with its line

_NOISE = re.compile(r"\x1b\[[0-9;]*m|[\u200b\u2060\ufeff]|^```\w*$")
_END = "\x1f"  # an empty last line to us, unless an unclosed quote takes it into a cell
_OVER = "{} is over the limit of {:,} rows, {:,} columns or {:,} cells"


class Exact(str):
    """The text of a numeric workbook cell, whose decimal mark is always a point."""


def is_workbook(path: Path) -> bool:
    """Whether the file is a zip archive, as a workbook is, whatever its name."""
    if not path.is_file():  # a pipe can be read only once
        return False
    with open(path, "rb") as file:
        if (magic := file.read(4)) == b"\xd0\xcf\x11\xe0":
            raise InputError(f"{path} is an old or password-protected workbook: save it as .xlsx or .csv")
    return magic == b"PK\x03\x04"


def _text(value: object) -> str:
    if isinstance(value, (int, float)):
        return Exact(repr(value).lower().removesuffix(".0"))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, datetime.timedelta):
        return f"{value // datetime.timedelta(hours=1)}:{str(value).partition(':')[2]}"
    text = "" if value is None else unicodedata.normalize("NFC", _NOISE.sub("", str(value))).strip()
    return text[1:].strip() if text[:1] == "'" and FORMULA.match(text, 1) else text


def _grid(rows: Iterable[tuple[int, list[str]]], path: Path, limits: tuple[int, int]) -> Grid:
    """The rows, refused as soon as they pass a limit. A short row counts as wide as the widest."""
    grid, width, count = [], 0, 0
    for line, cells in rows:
        count += max(len(cells), width, 1)
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            grid.append((line, cells))
        if len(grid) - 1 > limits[0] or (width := max(width, len(cells))) > limits[1] or count > MAX_CELLS:
            raise InputError(_OVER.format(path, *limits, MAX_CELLS))
    return grid


def split_text(text: str, separator: str, path: Path, limits: tuple[int, int], whole: bool = True) -> Grid:
    """The cells of a text table, or of its top, which may end inside a quoted cell."""
    lines = (line[0] or _END for line in re.finditer(r".*\n?", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        grid = _grid(zip(iter(lambda: reader.line_num + 1, 0), reader, strict=False), path, limits)
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}. Is a quote left open above?") from None
    if whole and grid and grid[-1][1][-1].endswith(_END):
        raise InputError(f"{path}, line {grid[-1][0]}: a quote opens here and never closes")
    return [(line, row) for line, cells in grid if any(row := list(map(_text, cells)))]


def read_sheets(path: Path, limits: tuple[int, int]) -> dict[str, Grid]:
    """The cells of each visible sheet. A formula that was never computed stays as its text."""
    import openpyxl

    sheets = {}
    try:
        with open(path, "rb") as file, zipfile.ZipFile(file) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > MAX_TEXT_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of {MAX_TEXT_BYTES >> 20} MiB")
            # openpyxl would take many seconds to reach the last row that is allowed.
            if any(archive.read(name).count(b"</row>") - 1 > limits[0] for name in archive.namelist()):
                raise InputError(_OVER.format(path, *limits, MAX_CELLS))
            warnings.simplefilter("ignore")  # of styles and extensions, which hold no data
            books = [openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False)]
            for sheet, formulas in zip(*(book.worksheets for book in books), strict=True):
                sheet.reset_dimensions()  # some writers declare a wrong size
                formulas.reset_dimensions()
                rows = (  # a formula whose result is an empty text has the type "str"
                    [_text(f if c.value is None and c.data_type == "n" else c.value) for c, f in pairs]
                    for pairs in map(zip, sheet.iter_rows(), formulas.values)
                )
                if sheet.sheet_state == "visible":
                    sheets[sheet.title] = _grid(enumerate(rows, 1), path, limits)
        return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{path} is not a readable .xlsx workbook ({error}): save it as .csv") from None
