"""Serves the pages from a thread of its own."""

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import Callable
from typing import Literal

import buddy_types as bt
from companion.settings import Settings
from companion.web.hub import Hub

_RETRY_SECONDS = 0.5


class PageServer:
    """Takes the graph's messages through `receive`, and gives it the pages' through `send`."""

    def __init__(
        self,
        settings: Settings,
        send: Callable[[bt.Message], object],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._hub = Hub(settings, send, now)
        self.port = 0  # the real one, once it listens
        self.listening = threading.Event()
        self._problem = ""
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()

    def receive(self, message: bt.Message) -> None:
        """Take a message, on any thread. Returns at once."""
        self._hub.receive(message)

    def health(self) -> tuple[Literal["ok", "error", "starting"], str]:
        """Whether the pages are served, and if not, why."""
        if self._problem or not self._thread.is_alive():
            return "error", self._problem or "the pages are no longer served: see the terminal"
        return ("ok", f"on port {self.port}") if self.listening.is_set() else ("starting", "")

    def close(self) -> None:
        """Stop serving."""
        with contextlib.suppress(RuntimeError):  # the loop has ended already
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(3)

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
        except bt.BuddyError as error:
            self._problem = str(error)
        finally:
            self._hub.notify = None
            self._loop.close()

    async def _serve(self) -> None:
        # Imported here, so that the other nodes of this process need not wait for them.
        from aiohttp import web

        from companion.web.site import make_site

        host, port = self._hub.settings.web.host, self._hub.settings.web.port
        runner = web.AppRunner(make_site(self._hub), access_log=None, shutdown_timeout=1)
        await runner.setup()
        while not self.listening.is_set() and not self._closing.is_set():
            site = web.TCPSite(runner, host, port, reuse_address=True)
            try:
                await site.start()
            except OSError as error:
                await site.stop()
                cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
                self._problem = f"cannot listen on {host}, port {port}: {cause}. Change --port or web.host"
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self.port, self._problem = runner.addresses[0][1], ""
                self.listening.set()
        await self._closing.wait()
        await runner.cleanup()
