"""The number in a table's cell, whatever the locale that wrote it."""

import re
import unicodedata

from buddy_types.cells import BLANKS, Exact

MAX_NUMBER = 1e100  # its square must stay finite

_PLAIN = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # as in 1,234


def decimal_marks(texts: set[str], separator: str) -> str:
    """The decimal marks that a table's texts use beyond doubt. With none, semicolons suggest the comma."""
    texts = set(filter(_PLAIN.fullmatch, texts))
    marks = "".join(mark for mark in ".," if any(mark in t and not _EITHER.fullmatch(t) for t in texts))
    thousands = not any("." in text for text in texts) or any(re.fullmatch(r"\d{3}", text) for text in texts)
    return marks or ("," if separator == ";" and thousands else "")  # 1.315 beside 950


def parse_number(text: str, marks: str) -> float | None:
    """A cell's finite number, or None for a blank. `marks` are the decimal marks of its table."""
    marks = "." if isinstance(text, Exact) else marks
    if (text := unicodedata.normalize("NFKC", text).replace("−", "-")).lower() in BLANKS:
        return None
    if _EITHER.fullmatch(text):
        if (mark := text[-4]) != (marks or ".") and not (mark == "." and mark in marks):
            readings = f"{text.replace(mark, '')} or {text.replace(mark, '.')}"
            raise ValueError(f"could be {readings}: use one decimal mark, and no thousands separator")
    elif grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not _PLAIN.fullmatch(text):
        hint = "write a time in seconds" if ":" in text else "leave a missing value blank"
        raise ValueError(f"is not a number: {'open the workbook and save it' if text[:1] == '=' else hint}")
    if abs(number := float(text.replace(",", "."))) > MAX_NUMBER:
        raise ValueError(f"is too large: over the limit of {MAX_NUMBER:g}")
    return number
