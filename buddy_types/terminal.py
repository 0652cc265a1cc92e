"""Standard output holds results; everything else goes to standard error."""

import functools
import json
import sys

import msgspec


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
