"""An engine's process, which is restarted when it dies or hangs.

python-chess's client parses every line of a search on an event loop of its own. That would hold the GIL
against the stages while the engine ponders, so this one only collects the text.
"""

import contextlib
import os
import re
import selectors
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence

from buddy_types import InputError, MissingError

START_SECONDS = 10.0
MAX_ANSWER_BYTES = 8 * 2**20
_PATIENCE = (1, 2, 6)  # each try waits longer, in case the machine is merely slow


class Interrupted(Exception):
    """An optional search gave way to something more urgent."""


class _Lost(Exception):
    """The engine died, or stopped answering."""


class UciProcess:
    """Runs one search at a time. Only `interrupt` and `abort` may be called from another thread."""

    def __init__(self, command: Sequence[str], options: Mapping[str, str] | None = None) -> None:
        self.name = ""
        self.restarts = 0
        self._command, self._options = list(command), dict(options or {})
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._optional = self._interrupted = self._aborted = False

    def start(self) -> None:
        """Make sure that the engine is running."""
        if self._process and self._process.poll() is None:
            return
        if self._process:
            self.restarts += 1
        self.close()
        try:
            with self._lock:
                if self._aborted:
                    raise MissingError("the engine has been shut down")
                # In its own session it misses the terminal's Ctrl-C. It quits when its input closes, as
                # it does however this process ends.
                self._process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    bufsize=0,
                    start_new_session=True,
                )
            self._greet()
        except (OSError, _Lost) as error:
            self.close()
            cause = getattr(error, "strerror", None) or error
            raise MissingError(f"cannot start {self._command[0]} as a UCI engine: {cause}") from None

    def _greet(self) -> None:
        self._write("uci")
        greeting = self._read(b"uciok", START_SECONDS)
        named = re.search(r"^id name (.*\S)", greeting, re.MULTILINE)
        self.name = named[1] if named else self._command[0]
        known = {name.lower() for name in re.findall(r"^option name (.*?) type", greeting, re.MULTILINE)}
        for name, value in self._options.items():
            if name.lower() not in known:
                self.close()
                raise InputError(f"{self.name} has no option {name!r}; it has: {', '.join(sorted(known))}")
            self._write(f"setoption name {name} value {value}")
        self._write("isready")
        self._read(b"readyok", START_SECONDS)

    def search(self, commands: str, silence: float, optional: bool = False) -> str:
        """All that the engine says to commands that end in `go`. It is hung after `silence` seconds."""
        for patience in _PATIENCE:
            self.start()
            try:
                return self._search(commands, silence * patience, optional)
            except _Lost as error:
                cause = str(error)
                self.restarts += 1
                self.close()
        raise MissingError(f"{self.name} failed {len(_PATIENCE)} times on one position: {cause}")

    def _search(self, commands: str, silence: float, optional: bool) -> str:
        try:
            with self._lock:
                self._give_way(optional)
                self._optional = optional
                # A search is repeatable only if the engine has forgotten the ones before it.
                self._write(f"ucinewgame\n{commands}")
            answer = self._read(b"bestmove", silence)
        finally:
            with self._lock:
                self._optional = False
        self._give_way(optional)
        return answer

    def _give_way(self, optional: bool) -> None:
        interrupted, self._interrupted = self._interrupted, False
        if interrupted and optional:
            raise Interrupted

    def interrupt(self) -> None:
        """Cut short the optional search that is running or about to."""
        with self._lock, contextlib.suppress(_Lost):
            self._interrupted = True
            if self._optional:
                self._write("stop")

    def _write(self, text: str) -> None:
        assert self._process and self._process.stdin
        try:
            self._process.stdin.write(f"{text}\n".encode())
        except OSError:
            raise _Lost("it quit") from None

    def _read(self, last_word: bytes, silence: float) -> str:
        """The engine's output, up to the end of the line that starts with a word."""
        assert self._process and self._process.stdout
        answer, give_up = bytearray(b"\n"), time.monotonic() + 20 * silence
        with selectors.PollSelector() as selector:
            selector.register(self._process.stdout, selectors.EVENT_READ)
            while (found := answer.rfind(b"\n" + last_word)) < 0 or answer.find(b"\n", found + 1) < 0:
                if not selector.select(silence):
                    raise _Lost(f"it said nothing for {silence:.1f} s")
                if not (chunk := os.read(self._process.stdout.fileno(), 65536)):
                    raise _Lost("it quit")
                answer += chunk
                if len(answer) > MAX_ANSWER_BYTES or time.monotonic() > give_up:
                    raise _Lost(f"it never said {last_word.decode()}")
        return answer.decode(errors="replace")

    def abort(self) -> None:
        """Kill the engine for good, so that a search in another thread ends at once."""
        with self._lock:
            self._aborted = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        """Stop the engine. The next search starts it again."""
        with self._lock:
            process, self._process = self._process, None
        if process:
            with process:
                process.kill()
