"""The serial link to a DGT board. It detects a pulled cable, and reconnects by itself."""

import contextlib
import os
import select
import time

import serial

from buddy_types import MissingError
from companion.devices.board import protocol
from companion.devices.board.sensors import Sensors
from companion.devices.serial_port import PORT_ERRORS, open_port
from game_engine.physical import Placement

POLL_SECONDS = 1.0  # of silence, before the whole board is asked for
DEAD_SECONDS = 3.5
_RETRY_SECONDS = 0.25


class Link:
    """Reads snapshots from a board. All times are `time.monotonic`'s."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.problem = ""  # why there is no link, and what to do
        self.is_up = False  # false with no `problem` while the first answer is awaited
        self._port: serial.Serial | None = None
        self._sensors = Sensors()
        self._heard = self._asked = 0.0
        self._woken, self._wake = os.pipe()
        os.set_blocking(self._wake, False)

    @property
    def is_confirmed(self) -> bool:
        """Whether a full dump has confirmed the last update: a link can die, or drop one, with no error.

        A board that has sent fewer than two dumps is trusted without confirmation.
        """
        return self._sensors.is_fresh or self._sensors.dumps < 2

    def open(self) -> None:
        """Open the port, or raise MissingError."""
        self._port = open_port(self.path, protocol.BAUD, "the board", timeout=0)
        self._sensors, self._heard, self._asked = Sensors(), time.monotonic(), float("-inf")

    def read(self, until: float | None = None) -> list[Placement]:
        """Wait for snapshots, but not past `until`, a change in the link, or a call of `wake`."""
        if self._port is None:
            try:
                self.open()
            except MissingError as error:
                known, self.problem = self.problem, str(error)
                self._wait([], min(time.monotonic() + _RETRY_SECONDS * bool(known), until or float("inf")))
                return []
        assert self._port is not None
        try:
            return self._exchange(self._port, until)
        except PORT_ERRORS:
            self._drop(f"lost the board on {self.path}: check its cable")
            self._wait([], time.monotonic() + 0.05)  # a port that opens and at once fails must not spin
            return []

    def wake(self) -> None:
        """Make `read` return. Any thread may call it."""
        with contextlib.suppress(BlockingIOError):
            os.write(self._wake, b"!")

    def close(self) -> None:
        """Close the port."""
        self._drop("")
        os.close(self._woken)
        os.close(self._wake)

    def _poll_due(self) -> float:
        if self._sensors.is_doubtful:
            return self._asked + _RETRY_SECONDS
        if not self._sensors.is_fresh and self._asked < self._heard and self.is_up:
            return self._heard + _RETRY_SECONDS
        return max(self._asked, self._heard if self.is_up else self._asked) + POLL_SECONDS

    def _exchange(self, port: serial.Serial, until: float | None) -> list[Placement]:
        if time.monotonic() >= self._poll_due():
            # Send both commands every time: a board that lost power stops sending updates.
            port.write(bytes([protocol.SEND_BOARD, protocol.SEND_UPDATES]))
            self._asked, self._sensors.is_doubtful = time.monotonic(), False
        ready = self._wait([port.fileno()], min(self._poll_due(), float("inf") if until is None else until))
        snapshots = list(self._sensors.feed(port.read(4096))) if ready else []
        if snapshots:
            self._heard, self.is_up, self.problem = time.monotonic(), True, ""
        elif time.monotonic() > self._heard + DEAD_SECONDS and self._asked > self._heard + POLL_SECONDS * 2:
            self.is_up = False
            self.problem = (
                f"no DGT board answers on {self.path}: check its cable, its power and the port's name"
            )
            if not os.path.samestat(os.stat(os.path.expanduser(self.path)), os.fstat(port.fileno())):
                self._drop(self.problem)  # plugged in again, as another device under the same name
        return snapshots

    def _wait(self, files: list[int], until: float) -> bool:
        ready = select.select([self._woken, *files], [], [], max(0.0, until - time.monotonic()))[0]
        if self._woken in ready:
            os.read(self._woken, 4096)
        return any(file in ready for file in files)

    def _drop(self, problem: str) -> None:
        if self._port is not None:
            with contextlib.suppress(*PORT_ERRORS):
                self._port.close()
        self._port, self.is_up, self.problem = None, False, problem
