"""The one writer of profiles. It also starts each game, with the child's snapshot."""

import contextlib
import logging
import queue
import threading

import buddy_types as bt
from companion.bags.run_info import run_info
from companion.doorman import Doorman
from companion.launcher import run_folder
from companion.nodes.base import BuddyNode, Level
from companion.settings import Settings
from companion.store.database import store_path
from companion.store.keeper import Keeper

log = logging.getLogger(__name__)


class StoreNode(BuddyNode):
    """Works in its own thread, since a disk can be slow."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("store", settings)
        self._keeper = Keeper(settings, store_path())
        self._inbox: queue.SimpleQueue[bt.Message | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def receive(self, message: bt.Message) -> None:
        self._inbox.put(message)

    def _give(self, messages: list[bt.Message]) -> None:
        for message in messages:
            self.publish(message) if message.stamp.source else self.send(message)

    def _work(self) -> None:
        try:
            memo = run_folder.current() / "store.json"
            with contextlib.closing(Doorman(self.settings, self._keeper, memo, self.now())) as doorman:
                self._serve(doorman)
        except Exception as error:  # without this thread no game would start, and the run would never end
            log.error("%s", error, exc_info=not isinstance(error, bt.BuddyError))
            self.failed = self.done = True
        self._keeper.save()
        self._keeper.close()
        if self._keeper.loss:
            log.error("%s", self._keeper.loss)

    def _serve(self, doorman: Doorman) -> None:
        self._give([doorman.start] if doorman.start else [])  # its latched copy died with us
        self.send(run_info(self.settings))
        while True:
            with contextlib.suppress(queue.Empty):
                if (message := self._inbox.get(timeout=0.5)) is None:
                    break
                self._give(doorman.take(message, self.now()))
            if self._inbox.empty():
                self._give(doorman.poll(self.now()))
                self.done = doorman.done

    def health(self) -> tuple[Level, str]:
        return ("warn", self._keeper.problem) if self._keeper.problem else ("ok", "")

    def close(self) -> None:
        self._inbox.put(None)
        self._thread.join(5.0)
