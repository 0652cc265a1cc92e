"""Text as a speech engine should get it."""

import re
import unicodedata

MAX_CHARACTERS = 1000

# Both engines read [[...]] as phonemes, and eSpeak takes control characters as commands.
_MARKUP = re.compile(r"[\[\]<>]")
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?…])\s+|(?<=[a-h][1-8][.!?])\s+")


def sentences(text: str) -> list[str]:
    """Plain sentences, with nothing left that an engine would obey rather than say."""
    kept = (" " if unicodedata.category(c).startswith("C") else c for c in text[:MAX_CHARACTERS])
    plain = " ".join(_MARKUP.sub(" ", "".join(kept)).split())
    return [part for part in _SENTENCE_END.split(plain) if any(c.isalnum() for c in part)]
