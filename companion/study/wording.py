"""Our keys in words, for the terminal and the report. A table's headings stay as they were typed."""

import re
from collections.abc import Mapping

_PLAIN = (
    *("neutral", "random_empathic", "adaptive_empathic", "all_empathic", "all_others"),
    *("encourage", "scaffold", "suggest", "weak_move"),
    *("engagement", "help", "social_presence", "chess_confidence", "chess_enjoyment"),
)
_WORDS = {key: key.replace("_", " ").capitalize() for key in _PLAIN} | {
    "self_validation": "Self-validation",
}


def words(key: str, titles: Mapping[str, str] | None = None) -> str:
    """`titles` has names that go before ours, such as the headings of a user's table."""
    typed = (titles or {}).get(key, key)
    is_key = key not in (titles or {}) and re.fullmatch("[a-z]+(_[a-z0-9]+)+", key)  # as of a lab's own
    return _WORDS.get(typed) or (key.replace("_", " ").capitalize() if is_key else typed)


def in_words(sentence: str) -> str:
    """A sentence with our keys of several words spelt out."""
    return re.sub(r"\w+_\w+", lambda key: _WORDS.get(key[0], key[0]), sentence)


def visit_words(visit: int, names: Mapping[int, str]) -> str:
    return names.get(visit) or (str(visit) if visit else "Baseline")
