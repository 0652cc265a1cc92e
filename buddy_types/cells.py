"""The cells of a text table or a workbook."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path

from buddy_types.documents import MAX_TEXT_BYTES, read_text
from buddy_types.errors import InputError

MAX_CELLS = 5_000_000
MAX_COLUMNS = 2_000
BLANKS = frozenset({"", "na", "n/a", "n.a.", "#n/a", "#null!", "null", "-", "–", "—", "."})

Grid = list[tuple[int, list[str]]]  # the rows that hold anything, each with its line

_NOISE = re.compile(r"\x1b\[[0-9;]*m|[\u200b\u2060\ufeff]")


class Exact(str):
    """The text of a numeric workbook cell, whose decimal mark is always a point."""


def is_formula(text: str) -> bool:
    """Whether a spreadsheet might run this text."""
    start = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return start in ("=", "+", "-", "@") or text[:1] in ("\t", "\r", "\n")


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", _NOISE.sub("", text)).strip()
    return text[1:].strip() if text[:1] == "'" and is_formula(text[1:]) else text


def _grid(rows: Iterable[tuple[int, list[str]]], where: str) -> Grid:
    grid, count = [], 0
    for line, cells in rows:
        count += max(len(cells), 1)
        while cells and not cells[-1]:
            cells.pop()
        if count > MAX_CELLS or len(cells) > MAX_COLUMNS:
            raise InputError(f"{where} is over the limit of {MAX_CELLS} cells or {MAX_COLUMNS} columns")
        if cells:
            grid.append((line, cells))
    return grid


def is_workbook(path: Path) -> bool:
    """Whether the file is a zip archive, as a workbook is, whatever its name."""
    if not path.is_file():  # a pipe can be read only once
        return False
    try:
        with open(path, "rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if magic == b"\xd0\xcf\x11\xe0":
        raise InputError(f"{path} is an old or password-protected workbook: save it as .xlsx or .csv")
    return magic == b"PK\x03\x04"


def table_text(path: Path) -> tuple[str, str]:
    """A text table without any code fence, and the separators that it may use."""
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", read_text(path))
    declared = re.match(r'\s*?"?sep=(.)"?[,;\t ]*$', text, re.IGNORECASE | re.MULTILINE)
    if declared:
        return "\n" * declared[0].count("\n") + text[declared.end() :], declared[1]
    return text, "\t;,|"


def split_text(text: str, separator: str, where: str, limit: int | None = None) -> Grid:
    """The cells of a text table, or of its first `limit` rows."""

    def rows() -> Iterable[tuple[int, list[str]]]:
        # The \x03 sentinel reveals an unclosed quote, which would swallow the rest of the file.
        reader = csv.reader(io.StringIO(text + "\n\x03"), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for number, cells in enumerate(reader):
                if cells == ["\x03"] or number == limit:
                    return
                if cells and cells[-1].endswith("\x03"):
                    raise csv.Error("a quote opens here and never closes")
                yield line, [_clean(cell) for cell in cells]
                line = reader.line_num + 1
        except csv.Error as error:
            if limit is None:
                raise InputError(f"{where}, line {line}: {error}") from None

    return _grid(rows(), where)


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return Exact(repr(value).removesuffix(".0"))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else _clean(str(value))


def read_sheets(path: Path) -> dict[str, Grid]:
    """The cells of each visible sheet. A formula that was never computed stays as its text."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_TEXT_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of {MAX_TEXT_BYTES >> 20} MiB")
        data, sheets = path.read_bytes(), {}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which hold no data
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
                for computed in (True, False)
            )
            for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True):
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # some writers declare a wrong size
                twin.reset_dimensions()
                rows = (
                    [
                        # A formula whose result is an empty text has the type "str".
                        _cell_text(formula if cell.value is None and cell.data_type == "n" else cell.value)
                        for cell, formula in zip(cells, written, strict=True)
                    ]
                    for cells, written in zip(sheet.iter_rows(), twin.values, strict=True)
                )
                sheets[sheet.title] = _grid(enumerate(rows, 1), str(path))
        return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{path} is not a readable .xlsx workbook ({error}): save it as .csv") from None
