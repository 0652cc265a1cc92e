"""The store node: the only writer of profiles. It also starts each game, with the child's profile."""

import contextlib
import dataclasses
import logging
import queue
import threading

import buddy_types as bt
from companion.bags.run_info import run_info
from companion.nodes.base import BuddyNode, Level
from companion.seat.saver import GameSaver
from companion.seat.seat import Seat
from companion.seat.session import SessionController
from companion.store.database import store_path
from companion.store.profile_store import ProfileStore

log = logging.getLogger(__name__)


class StoreNode(BuddyNode):
    """Works in its own thread, since a disk can be slow."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("store", seat)
        self._store = ProfileStore(store_path())
        self._inbox: queue.SimpleQueue[bt.Message | None] = queue.SimpleQueue()
        self._ending = False
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def receive(self, message: bt.Message) -> None:
        self._inbox.put(message)

    def _send_all(self, messages: list[bt.Message]) -> None:
        for message in messages:
            self.publish(message) if message.stamp.source else self.send(message)

    def _work(self) -> None:
        try:
            checkpoint = self.seat.folder / "session.json"
            with contextlib.closing(
                SessionController(self.settings, self._store, checkpoint, self.now())
            ) as controller:
                self._serve(controller)
        except Exception as error:  # without this thread no game would start, and the run would never end
            log.error("%s", error, exc_info=not isinstance(error, bt.BuddyError))
            self.failed = self.done = True
        self._store.save()
        self._store.close()
        if self._store.loss:
            log.error("%s", self._store.loss)

    def _serve(self, controller: SessionController) -> None:
        self._send_all(
            [controller.start] if controller.start else []
        )  # after a restart, it must be latched again
        self.send(run_info(self.settings))
        saver = GameSaver(self._store, self.settings.record.folder, self.seat.folder / "statuses.json")
        while True:
            with contextlib.suppress(queue.Empty):
                if (message := self._inbox.get(timeout=0.5)) is None:
                    break
                if self._ending and isinstance(message, bt.Position) and not controller.stopped:
                    # An ending run pauses the game to read its open rewards. That is not the child's Stop.
                    message = dataclasses.replace(message, paused=False)
                saver.take(message, controller.starts)
                self._send_all(controller.take(message, self.now()))
            if self._inbox.empty():
                saver.save(self.now())
                self._send_all(controller.poll(self.now()))
                self.done = controller.done

    def health(self) -> tuple[Level, str]:
        return ("warn", self._store.problem) if self._store.problem else ("ok", "")

    def settled(self) -> bool:
        self._ending = True
        return True

    def close(self) -> None:
        self._inbox.put(None)
        self._thread.join(5.0)
