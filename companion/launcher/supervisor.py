"""Starts a plan's processes, brings back any that dies or hangs, and leaves none behind."""

import collections
import contextlib
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable

from companion.graph import run_folder
from companion.graph.heartbeat import Heartbeat
from companion.graph.processes import DONE, FATAL, PARENT
from companion.launcher.plan import Plan

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_STOP_SECONDS = 8.0
_CRASHES, _CRASH_SECONDS = 8, 20.0  # a process that dies this often is restarted after a delay
_BACKOFF_SECONDS = 10.0
_HEAD_START_SECONDS = 3.0  # at most


class Supervisor:
    """Runs until the graph says that it is done, or until a signal."""

    def __init__(self, plan: Plan, tell: Callable[[str], None]) -> None:
        self._plan, self._tell = plan, tell
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._heartbeats: dict[str, Heartbeat] = {}
        self._due = dict.fromkeys(plan.processes, 0.0)
        # MediaPipe takes a second of CPU to load, and a child need not wait for that to see the board.
        self._last = next((name for name, nodes in plan.processes.items() if nodes == ["face"]), None)
        if self._last:
            self._due[self._last] = time.monotonic() + _HEAD_START_SECONDS
        self._deaths: dict[str, collections.deque[float]] = collections.defaultdict(
            lambda: collections.deque(maxlen=_CRASHES)
        )
        self._status: int | None = None

    def _spawn(self, name: str) -> None:
        plan = self._plan
        command = [sys.executable, "-m", "companion.nodes", *plan.processes[name]]
        command += ["--ros-args", "--disable-external-lib-logs", "--params-file", str(plan.parameters)]
        self._children[name] = subprocess.Popen(
            command,
            # The working directory stays off the path: a folder there could hide one of our packages.
            env=os.environ | plan.environment | {PARENT: str(os.getpid()), "PYTHONSAFEPATH": "1"},
            stdin=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C reaches us alone, and we stop them in order
        )
        self._heartbeats[name] = Heartbeat(plan.folder, self._children[name].pid, time.monotonic())

    def _reap(self) -> None:
        for name, child in list(self._children.items()):
            if (status := child.poll()) is None:
                if self._heartbeats[name].stopped(time.monotonic()):
                    child.kill()
                continue
            del self._children[name]
            if self._status is not None:
                continue
            if status in (DONE, FATAL):
                self._status = int(status == FATAL)
                continue
            run_folder.clear_shared_memory(self._plan.folder)
            deaths = self._deaths[name]
            deaths.append(time.monotonic())
            looping = len(deaths) == _CRASHES and deaths[-1] - deaths[0] < _CRASH_SECONDS
            self._due[name] = deaths[-1] + (_BACKOFF_SECONDS if looping else 0.0)
            self._tell(
                f"The process of {', '.join(self._plan.processes[name])} ended ({status}); starting it again."
            )

    def _stop(self) -> None:
        """Stop the console first, as it waits for open turns, and the recorder and store last."""

        def rank(name: str) -> int:
            nodes = self._plan.processes[name]
            return 0 if "console" in nodes else 2 if {"recorder", "store"} & set(nodes) else 1

        for names in ([name for name in self._children if rank(name) == n] for n in range(3)):
            limit = time.monotonic() + _STOP_SECONDS
            for name in names:
                self._children[name].terminate()
            for name in names:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._children[name].wait(max(0.0, limit - time.monotonic()))
                self._children[name].kill()
                self._children[name].wait()

    def _on_signal(self, number: int, frame: object) -> None:
        if number in _STOP_SIGNALS and self._status is None:
            self._status = 0

    def run(self) -> int:
        """Return the run's exit status."""
        wakeups, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        for number in (*_STOP_SIGNALS, signal.SIGCHLD):
            signal.signal(number, self._on_signal)
        try:
            while self._status is None:
                for name in [name for name, due in self._due.items() if due <= time.monotonic()]:
                    del self._due[name]
                    self._spawn(name)
                if select.select([wakeups], [], [], 0.05 if self._last else 1.0)[0]:
                    os.read(wakeups, 512)
                self._reap()
                if self._last and all(heartbeat.begun for heartbeat in self._heartbeats.values()):
                    if self._last in self._due:
                        self._due[self._last] = 0.0
                    self._last = None
            return self._status
        finally:
            self._stop()
            self._plan.clear()
