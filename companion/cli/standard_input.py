"""Lines that are typed or piped in."""

import codecs
import io
import sys
from collections.abc import Iterator
from typing import cast

MAX_LINE = 2000  # characters; a longer line comes in pieces


def input_lines() -> Iterator[str]:
    """Each line as soon as it ends, from UTF-8 or from the UTF-16 that PowerShell and Notepad save."""
    if sys.stdin is None:  # closed by the shell
        return
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8", errors="replace")
    try:
        while line := text.readline(MAX_LINE):
            yield line.lstrip("\ufeff")  # concatenated files may each have a byte-order mark
    finally:
        text.detach()  # or standard input would close with it
