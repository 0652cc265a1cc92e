"""A DGT board on a pseudo-terminal, for tests and for people without one."""

from __future__ import annotations

import contextlib
import os
import select
import threading
import time
import tty
from collections.abc import Iterable
from pathlib import Path

import chess

from buddy_types import InputError
from companion.devices.board import hands, protocol

_GO_IDLE = 0x40
_UPDATE_MODES = (0x43, protocol.SEND_UPDATES, 0x4B)
_ANSWERS = {0x45: protocol.frame(0x91, b"00000"), 0x4D: protocol.frame(0x93, bytes([1, 0]))}


class Emulator:
    """Answers as a DGT board does. `path` is a symbolic link, so the name is the same after a replug."""

    def __init__(self, path: Path, board: chess.BaseBoard | None = None, is_reversed: bool = False) -> None:
        # A dangling link, as a killed emulator leaves, does not count as existing.
        if path.exists():
            raise InputError(f"{path} exists already: give the emulator another --port")
        self.path = path
        self.letters = hands.letters(chess.BaseBoard() if board is None else board)
        self.commands = bytearray()  # the latest that were received
        self.is_heard = threading.Event()  # a program has asked for updates
        self._turn = 63 if is_reversed else 0
        self._lock = threading.Lock()
        self._files: tuple[int, int] | None = None
        self._thread: threading.Thread | None = None
        self.plug()

    def __enter__(self) -> Emulator:
        return self

    def __exit__(self, *error: object) -> None:
        self.unplug()

    def plug(self) -> None:
        """Plug the cable in. The board starts idle."""
        if self._files is None:
            self.path.unlink(missing_ok=True)
            master, slave = os.openpty()
            tty.setraw(slave)
            os.set_blocking(master, False)
            self.path.symlink_to(os.ttyname(slave))
            self._files = master, slave
            self._thread = threading.Thread(target=self._answer, args=(master,), name="emulator", daemon=True)
            self._thread.start()

    def unplug(self) -> None:
        """Pull the cable. The pieces can still be moved."""
        files, self._files = self._files, None
        if files is not None and self._thread is not None:
            self.path.unlink(missing_ok=True)
            self._thread.join()
            self.is_heard.clear()
            for file in files:
                os.close(file)

    def touch(self, touches: Iterable[hands.Touch]) -> None:
        """Change squares one by one, in real time."""
        for square, letter, pause in touches:
            with self._lock:
                self.letters[square] = letter
                if self.is_heard.is_set():
                    self.write(protocol.encode_update(square ^ self._turn, letter))
            time.sleep(pause)

    def show(self, board: chess.BaseBoard) -> None:
        """Make the pieces stand as in a position, as for a move or a take-back."""
        self.touch(hands.rearrange(self.letters, board))

    def write(self, data: bytes) -> None:
        """Send any bytes. As on a real line, what nobody reads is lost."""
        if (files := self._files) is not None:
            with contextlib.suppress(BlockingIOError):
                os.write(files[0], data)

    def _answer(self, master: int) -> None:
        while self._files is not None:
            if select.select([master], [], [], 0.1)[0]:
                with self._lock:
                    for command in os.read(master, 256):
                        self._obey(command)

    def _obey(self, command: int) -> None:
        self.commands = self.commands[-999:] + bytes([command])
        if command == protocol.SEND_BOARD:
            self.write(protocol.encode_dump(self.letters[::-1] if self._turn else self.letters))
        elif command in _UPDATE_MODES:
            self.is_heard.set()
        elif command == _GO_IDLE:
            self.is_heard.clear()
        elif command in _ANSWERS:
            self.write(_ANSWERS[command])
