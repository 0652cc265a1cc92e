"""Text as a speech engine should get it."""

import functools
import re
import unicodedata
from dataclasses import dataclass

from buddy_types.languages import read_words

MAX_CHARACTERS = 1000

# Both engines read [[...]] as phonemes, and eSpeak takes control characters as commands.
_MARKUP = re.compile(r"[\[\]<>]")
_SQUARE = re.compile(r"\b([a-hA-H])([1-8])\b")
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?…])\s+|(?<=[a-h][1-8][.!?])\s+")


@dataclass(frozen=True, kw_only=True)
class Pronunciation:
    """A language's `voice.yaml`."""

    espeak: str
    piper: str
    files: dict[str, str]


@functools.cache
def pronunciation(language: str) -> Pronunciation:
    """How a language is spoken aloud."""
    found: Pronunciation = read_words(language, "voice", Pronunciation)
    return found


def pronounced(sentence: str, language: str) -> str:
    """A sentence with its squares spelt as players say them."""
    files = pronunciation(language).files
    return _SQUARE.sub(lambda s: f"{files[s[1].lower()]} {s[2]}" if s[1].lower() in files else s[0], sentence)


def sentences(text: str) -> list[str]:
    """Split text into sentences, without the markup and control characters that an engine interprets."""
    kept = (" " if unicodedata.category(c).startswith("C") else c for c in text[:MAX_CHARACTERS])
    plain = " ".join(_MARKUP.sub(" ", "".join(kept)).split())
    return [part for part in _SENTENCE_END.split(plain) if any(c.isalnum() for c in part)]
