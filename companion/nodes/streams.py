"""Keeps a node process's standard output for results alone."""

import functools
import os
import sys
from typing import TextIO


@functools.cache
def results() -> TextIO:
    """The real standard output. From the first call on, whatever else is printed goes to standard error."""
    stream = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return stream
