"""The number in a table's cell, whatever the locale that wrote it."""

import math
import re
import unicodedata
from collections.abc import Iterable

from buddy_types.cells import BLANKS, Exact

_PLAIN = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # as in 1,234
_MAX_NUMBER_LENGTH = 400


def _typed(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def decimal_marks(texts: Iterable[str]) -> str:
    """The decimal marks that the texts use unambiguously."""
    sure = (t for t in texts if len(t) < 30 and not isinstance(t, Exact) and not _EITHER.fullmatch(t))
    return "".join({mark for text in sure if _PLAIN.fullmatch(text) for mark in ".," if mark in text})


def parse_number(text: str, marks: str) -> float | None:
    """A cell's finite number, or None for a blank. `marks` are the decimal marks of its table."""
    if isinstance(text, Exact):
        marks = "."
    text = _typed(text)
    if text.lower() in BLANKS:
        return None
    if _EITHER.fullmatch(text):
        mark = text[-4]
        if marks != mark and (mark == "," or "." not in (marks or ".")):
            raise ValueError(
                f"could be {text.replace(mark, '')} or {text.replace(mark, '.')}: "
                "use one decimal mark throughout, and no thousands separator"
            )
    elif len(text) <= _MAX_NUMBER_LENGTH and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    if len(text) > _MAX_NUMBER_LENGTH or not _PLAIN.fullmatch(text):
        hint = ": open the workbook and save it, so that it holds the result" if text[:1] == "=" else ""
        raise ValueError(f"is not a number{hint or '; leave a missing value blank'}")
    number = float(text.replace(",", "."))
    if not math.isfinite(number):
        raise ValueError("is too large")
    return number
