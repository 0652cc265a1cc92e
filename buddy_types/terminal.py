"""Standard output holds results; everything else goes to standard error."""

import functools
import json
import sys
from collections.abc import Iterable

import msgspec

_MOST_NAMED = 12


def print_json(value: object) -> None:
    """Print one value, dataclasses included, as a line of JSON."""
    print(json.dumps(msgspec.to_builtins(value), ensure_ascii=False, allow_nan=False), flush=True)


def tell(text: str) -> None:
    """Tell the user of progress or a problem."""
    print(text, file=sys.stderr, flush=True)


@functools.lru_cache(1_000)
def tell_once(text: str) -> None:
    """Tell the user of something that a command may meet many times."""
    tell(text)


def some(names: Iterable[str]) -> str:
    """A list that stays short enough to read."""
    each = list(dict.fromkeys(names))
    more = len(each) - _MOST_NAMED
    return ", ".join(each[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
