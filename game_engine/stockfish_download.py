"""Fetching Stockfish from the system's package archive, without root."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from buddy_types import MissingError
from buddy_types.resources import cache_path
from game_engine.stockfish import HOW_TO_INSTALL, find_stockfish
from game_engine.uci import UciProcess

STEP_SECONDS = 600


def ensure_stockfish(tell: Callable[[str], None]) -> Path:
    """Stockfish's path. On Debian or Ubuntu, a missing one is first unpacked into the cache."""
    try:
        return find_stockfish()
    except MissingError:
        if not (shutil.which("apt-get") and shutil.which("dpkg")):
            raise
    tell("Fetching the chess engine, Stockfish (about 25 MB, once) ...")
    target = cache_path("stockfish", "stockfish").absolute()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target.parent)
        with tempfile.TemporaryDirectory(prefix="partial-", dir=target.parent) as folder:
            program = _unpack(Path(folder), tell)
            engine = UciProcess([str(program)])
            engine.start()
            engine.close()
            os.replace(program, target)  # only a whole program that runs gets the name
    except (OSError, MissingError, subprocess.TimeoutExpired) as error:
        raise MissingError(f"could not fetch Stockfish ({error}): {HOW_TO_INSTALL}") from None
    return target


def _sweep(cache: Path) -> None:
    """Remove what a killed run left, once it is too old to belong to a running one."""
    for folder in cache.glob("partial-*"):
        if time.time() - folder.stat().st_mtime > 4 * STEP_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _run(folder: Path, *command: str) -> None:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=STEP_SECONDS, check=False
    )
    if done.returncode:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise MissingError(f"{command[0]} said: {last or done.returncode}")


def _unpack(folder: Path, tell: Callable[[str], None]) -> Path:
    try:
        _run(folder, "apt-get", "download", "stockfish")
    except MissingError:
        # The system's lists are empty or stale, and only root may refresh those.
        tell("Reading the package lists ...")
        (folder / "lists" / "partial").mkdir(parents=True)
        (folder / "cache" / "archives" / "partial").mkdir(parents=True)
        private = ("-o", f"Dir::State::Lists={folder / 'lists'}", "-o", f"Dir::Cache={folder / 'cache'}")
        # The system's hooks after an update would write outside this folder.
        (folder / "apt.conf").write_text("#clear APT::Update;\n")
        try:
            _run(folder, "apt-get", *private, "-c", str(folder / "apt.conf"), "update")
        except MissingError as error:  # one broken source does not keep the others from serving
            tell(str(error))
        _run(folder, "apt-get", *private, "download", "stockfish")
    for package in folder.glob("stockfish*.deb"):
        _run(folder, "dpkg", "-x", str(package), "unpacked")
    return folder / "unpacked" / "usr" / "games" / "stockfish"
