"""Text as a speech engine should get it."""

import re
import unicodedata

MAX_CHARACTERS = 1000

# Both engines read [[...]] as phonemes, and eSpeak takes control characters as commands.
_MARKUP = re.compile(r"[\[\]<>]")
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?…])\s+|(?<=[a-h][1-8][.!?])\s+")
# In Portuguese, the files a and e are also words, which sound otherwise than the letters' names.
_PORTUGUESE_FILES = ((re.compile(r"\b[aA]([1-8])\b"), r"á \1"), (re.compile(r"\b[eE]([1-8])\b"), r"é \1"))


def pronounced(sentence: str, language: str) -> str:
    """A sentence with its squares spelt as players say them."""
    for square, spelling in _PORTUGUESE_FILES if language == "pt" else ():
        sentence = square.sub(spelling, sentence)
    return sentence


def sentences(text: str) -> list[str]:
    """Plain sentences, with nothing left that an engine would obey rather than say."""
    kept = (" " if unicodedata.category(c).startswith("C") else c for c in text[:MAX_CHARACTERS])
    plain = " ".join(_MARKUP.sub(" ", "".join(kept)).split())
    return [part for part in _SENTENCE_END.split(plain) if any(c.isalnum() for c in part)]
