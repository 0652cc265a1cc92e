"""Children's names."""

import unicodedata

from buddy_types import InputError

MAX_NAME_LENGTH = 64


def clean_name(name: str) -> str:
    """A name as it is shown, or an error if it cannot be one."""
    cleaned = " ".join(unicodedata.normalize("NFC", name).split())
    if not cleaned or len(cleaned) > MAX_NAME_LENGTH:
        raise InputError(f"a child's name needs 1 to {MAX_NAME_LENGTH} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in cleaned):
        raise InputError(f"a child's name cannot hold control characters: {cleaned!r}")
    return cleaned


def name_key(name: str) -> str:
    """What identifies a child: "Ana" and " ana" are the same one."""
    return clean_name(name).casefold()
