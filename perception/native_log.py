"""Keeps MediaPipe's start-up chatter off the terminal."""

import contextlib
import os
import re
import tempfile
import threading
from collections.abc import Iterator

# MediaPipe's C++ writes straight to the descriptor, and ignores log levels.
_CHATTER = re.compile(rb"[IW]\d{4} |INFO: |WARNING: All log messages before absl|\s*$")
_lock = threading.RLock()


@contextlib.contextmanager
def without_chatter() -> Iterator[None]:
    """Hold back standard error for a moment, then pass on all but the chatter."""
    with _lock, tempfile.TemporaryFile() as held:
        terminal = os.dup(2)
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal, 2)
            os.close(terminal)
            held.seek(0)
            if kept := b"".join(line for line in held if not _CHATTER.match(line)):
                os.write(2, kept)
