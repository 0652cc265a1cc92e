"""ROS and DDS, tried in processes of their own with the environment that a run would get."""

import contextlib
import functools
import importlib.util
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from buddy_types import MissingError
from companion.cli.doctor.finding import Result
from companion.launcher import dds
from companion.settings import Settings

_SECONDS = 45
_INSTALL = "start Chess Buddy with ./run on Linux x86-64, or from a sourced ROS 2 workspace"


def _missing() -> str:
    parts = {"rclpy": "ROS 2's rclpy", "chess_buddy": "the chess_buddy message package"}
    what = next((what for module, what in parts.items() if importlib.util.find_spec(module) is None), "")
    return what and f"{what} is not installed, so only the offline commands work: {_INSTALL}"


@functools.cache  # a domain can be claimed only once
def _environment(settings: Settings) -> tuple[dict[str, str], "tempfile.TemporaryDirectory[str]"]:
    folder = tempfile.TemporaryDirectory(prefix="chess-buddy-doctor-")
    return {**os.environ, **dds.environment(settings, Path(folder.name)), "PYTHONSAFEPATH": "1"}, folder


@contextlib.contextmanager
def _probe(settings: Settings, *args: str) -> Iterator["subprocess.Popen[str]"]:
    if missing := _missing():
        raise MissingError(missing)
    with subprocess.Popen(
        [sys.executable, "-m", "companion.nodes.probe", *args],
        env=_environment(settings)[0],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def count(settings: Settings, what: str, topic: str = "") -> int:
    """How many `publishers` or `subscribers` a topic has; or `echoes` of a message."""
    with _probe(settings, what, topic) as process:
        try:
            out, errors = process.communicate(timeout=_SECONDS)
            return int(out.split()[-1])
        except subprocess.TimeoutExpired:
            raise MissingError(f"ROS hangs as it starts: check RMW_IMPLEMENTATION, or {_INSTALL}") from None
        except (ValueError, IndexError):
            last = errors.strip().rpartition("\n")[2][:200]
            raise MissingError(f"ROS fails ({last}): {_INSTALL}") from None


def check_dds(settings: Settings) -> Result:
    """Send one of our messages to another process and back."""
    if (missing := _missing()) and (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return "warn", missing
    topic = f"/buddy/doctor_{os.getpid()}"
    with _probe(settings, "echo", topic):
        echoes = count(settings, "echoes", topic)
    domain = _environment(settings)[0]["ROS_DOMAIN_ID"]
    if not echoes:
        advice = "bring the loopback interface up, and let UDP through the firewall on it"
        return "fail", f"two processes cannot hear each other in ROS domain {domain}: {advice}"
    return (
        "ok",
        f"a message went to another process and back, in ROS domain {domain} ({settings.network.scope})",
    )
