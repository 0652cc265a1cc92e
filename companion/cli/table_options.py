"""The flags that settle what a table leaves ambiguous."""

import argparse
import csv
import dataclasses
import re

from buddy_types import InputError
from companion.study.scores import Scores
from companion.study.table_account import account

_COLUMNS = {
    "condition": "the column of conditions",
    "child": "the column or columns that name the child, as in condition,id; or none if each row is a child",
    "visit": "the column of visits, or none to average each child's rows",
}
_LISTS = {
    "measures": ("A,B", "analyse only these columns or scales"),
    "missing": ("CODE", "values that mean no answer, as in 99,-99; or in one column, as in age=99"),
    "answers": ("LOW,HIGH", "the words of your own scale, scored from 1 in this order"),
    "visits": ("FIRST,LAST", "the names of the visits, in order of time"),
    "skip": ("LINES", "leave out these lines, as in 12,20-22"),
    "keep": ("LINES", "take these lines as children, with their values as written"),
}
_HINTS = {  # for the faults that any table can have
    "has no column 'condition'": " Or name its column with --condition.",
    "is not a number": ". Or give a word for no answer to --missing, or a scale's words to --answers",
}
_MOST_LINES = 1_000
_FOR_ONE_COLUMN = re.compile(r"\d*[^\W\d].*=")  # as age=99 is, and the choice `7=Unsure` is not


def add_table_options(parser: argparse.ArgumentParser) -> None:
    # argparse would take the value in `--missing -99,-9` for an option.
    parser._negative_number_matcher = re.compile(r"-[\d.]")
    group = parser.add_argument_group("for a table", "See docs/tables.md.")
    for name, (metavar, text) in _LISTS.items():
        group.add_argument(f"--{name}", action="append", metavar=metavar, help=text)
    for name, text in _COLUMNS.items():
        group.add_argument(f"--{name}", metavar="COLUMN", help=text)


def add_times_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--times",
        choices=("minutes", "hours"),
        default="",
        help="what the 1 in a table's 1:04:00 counts: a spreadsheet makes that of a typed 1:04",
    )


def refuse_table_options(args: argparse.Namespace) -> None:
    """Refuse the flags of a table for a study's folder, rather than ignore them."""
    for name in (*_LISTS, *_COLUMNS):
        if getattr(args, name):
            raise InputError(f"--{name} is for a table: `study export` writes this study's scores.csv")


def _values(name: str, given: list[str]) -> list[str]:
    """A flag's values, spelt as cells and titles are compared. One with a comma stands in double quotes."""
    from buddy_types.tables import column_key

    rows = csv.reader([" ".join(text.splitlines()) for text in given], skipinitialspace=True)
    values = [part.strip().casefold() for row in rows for part in row if part.strip()]
    if name == "missing":
        return _codes(values)
    if name == "answers" and (len(given) > 1 or len(set(values)) < len(values)):
        raise InputError("--answers takes one scale, whose words differ in more than their letter case")
    if name in ("skip", "keep"):
        return _lines(name, values)
    return values if name == "answers" else list(map(column_key, values))


def _codes(values: list[str]) -> list[str]:
    from buddy_types.tables import column_key

    codes, column = [], ""
    for value in values:
        title = value.partition("=")[0] if _FOR_ONE_COLUMN.match(value) else ""
        code = value.removeprefix(f"{title}=").strip().replace("−", "-").replace("’", "'")
        if column and not title:
            raise InputError(
                f"--missing: write {column}={code}, or put {code} first if it is for all columns"
            )
        column = column_key(title)
        codes.append(f"{column}=" * bool(column) + re.sub(r"(?<=\d)\.0+$", "", code))  # 99.0 is 99
    return codes


def _lines(name: str, values: list[str]) -> list[str]:
    lines: list[str] = []
    for value in values:
        span = re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", value)
        numbers = range(int(span[1]), int(span[2] or span[1]) + 1) if span else ()
        if not numbers or len(lines) + len(numbers) > _MOST_LINES:
            raise InputError(f"--{name} takes up to {_MOST_LINES:,} lines, as in 12,20-22, not {value!r}")
        lines += map(str, numbers)
    return lines


def scores_from(args: argparse.Namespace) -> Scores:
    """The scores in the table `args.source`. Their notes say what was read and what was left out."""
    from companion.study.score_table import read_scores

    flags = {name: _values(name, getattr(args, name) or []) for name in _LISTS}
    flags["columns"] = [code.partition("=")[0] for code in flags["missing"] if _FOR_ONE_COLUMN.match(code)]
    flags |= {name: _values(name, [title]) for name in _COLUMNS if (title := getattr(args, name))}
    try:
        scores = read_scores(args.source, flags)
    except InputError as error:
        hint = next((hint for fault, hint in _HINTS.items() if fault in str(error)), "")
        raise InputError(f"{error}{hint}") from None
    firsts = {name: scores.titles[min(items)] for name, items in scores.items.items()}
    grids = {name: title.partition("[")[0].strip() for name, title in firsts.items() if "[" in title}
    return dataclasses.replace(scores, titles=grids | scores.titles, notes=[*account(scores), *scores.notes])
