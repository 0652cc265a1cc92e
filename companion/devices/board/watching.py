"""Runs the serial link and the move reader together in real time."""

import queue
import threading
import time
from collections.abc import Callable, Iterator

import chess

import buddy_types as bt
from companion.devices.board.link import Link
from companion.settings.board import BoardSettings
from game_engine.physical import Event, Follower, Reader, Timing


def timing(settings: BoardSettings) -> Timing:
    """The reader's waits, from the settings."""
    return Timing(
        settle=settings.settle,
        slide=settings.slide,
        castle=settings.castle,
        notice=settings.notice,
        lifted=settings.lifted,
    )


def watch(settings: BoardSettings, board: chess.Board, tell: Callable[[str], None]) -> Iterator[Event]:
    """Yield both sides' moves for ever. `tell` gets the link's status. Raises if the port cannot open."""
    link, reader, state = Link(settings.port), Reader(board, timing(settings)), (False, "")
    try:
        link.open()
        while True:
            snapshots = link.read(reader.deadline if link.is_confirmed else None)
            for snapshot in snapshots:
                yield from reader.see(snapshot, time.monotonic())
            if state != (link.is_up, link.problem):
                state = (link.is_up, link.problem)
                tell(link.problem or f"Reading the board on {link.path}.")
                if link.problem:
                    yield from reader.lose()
            if link.is_confirmed:
                yield from reader.tick(time.monotonic())
    finally:
        link.close()


class GameBoard:
    """The board in a running game, on a thread of its own. `send` gets its moves, commands and notices."""

    def __init__(self, settings: BoardSettings, send: Callable[[bt.Message], object]) -> None:
        self._link, self._follower, self._send = Link(settings.port), Follower(timing(settings)), send
        self._positions: queue.SimpleQueue[bt.Position] = queue.SimpleQueue()
        self._notice = bt.BoardNotice(kind="ok")
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)
        self._thread.start()

    def follow(self, position: bt.Position) -> None:
        """Take the game's latest position. Never blocks."""
        if not self._closing:
            self._positions.put(position)
            self._link.wake()

    def health(self) -> bt.Health:
        """The state of the link and of the pieces."""
        notice = self._notice
        if self._link.problem or not self._thread.is_alive():
            return bt.Health(
                node="board", level="error", text=self._link.problem or "stopped reading the board"
            )
        if not self._link.is_up:
            return bt.Health(node="board", level="starting", text=f"asking {self._link.path} for the pieces")
        if notice.kind in ("setup", "illegal", "mismatch"):
            squares = " ".join(notice.squares[:8]) + " and more" * (len(notice.squares) > 8)
            return bt.Health(node="board", level="warn", text=f"the board differs from the game on {squares}")
        return bt.Health(node="board", text=f"DGT board on {self._link.path}")

    def close(self) -> None:
        """Stop the thread, and close the port."""
        if not self._closing:
            self._closing = True
            self._link.wake()
            self._thread.join()
            self._link.close()

    def _run(self) -> None:
        link, follower = self._link, self._follower
        while not self._closing:
            snapshots, outputs = link.read(follower.deadline if link.is_confirmed else None), []
            while not self._positions.empty():
                outputs += follower.follow(self._positions.get())
            for snapshot in snapshots:
                outputs += follower.see(snapshot, time.monotonic())
            if link.problem:
                outputs += follower.lose()
            elif link.is_confirmed:
                outputs += follower.tick(time.monotonic())
            for message in outputs:
                if isinstance(message, bt.BoardNotice):
                    self._notice = message
                self._send(message)
