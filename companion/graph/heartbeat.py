"""How the launcher tells a node process that hangs from one that is only slow."""

import contextlib
from pathlib import Path

_FIRST_SECONDS = 45.0  # for the imports, on a slow and busy machine
_SILENT_SECONDS = 20.0


def _path(folder: Path, pid: int) -> Path:
    return folder / f"{pid}.heartbeat"


def beat(folder: Path, pid: int) -> None:
    """Touch a process's heartbeat file, to show that its loop is still running."""
    with contextlib.suppress(OSError):
        _path(folder, pid).touch()


class Heartbeat:
    """Watches one process's beats. It only asks whether the file changed, so the wall clock may jump."""

    def __init__(self, folder: Path, pid: int, now: float) -> None:
        self._path = _path(folder, pid)
        self._due = now + _FIRST_SECONDS
        beat(folder, pid)
        self._usable = self._path.exists()  # if the file cannot be written, no hang is reported
        self._mark = self._read()
        self.begun = not self._usable  # whether it has been seen to beat

    def _read(self) -> int:
        try:
            return self._path.stat().st_mtime_ns
        except OSError:
            return 0

    def stopped(self, now: float) -> bool:
        """Whether the process has been silent for too long."""
        if (mark := self._read()) != self._mark:
            self._mark, self._due, self.begun = mark, now + _SILENT_SECONDS, True
        return self._usable and now > self._due
