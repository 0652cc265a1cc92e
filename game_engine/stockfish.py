"""Finding the Stockfish program."""

import os
import shutil
from pathlib import Path

from buddy_types import MissingError
from buddy_types.resources import cache_path

HOW_TO_INSTALL = (
    "install the package `stockfish` (apt, dnf, brew or conda-forge), or get it from stockfishchess.org "
    "and set engine.path to the program"
)
_SYSTEM_FOLDERS = ("/usr/games", "/usr/local/games")  # Debian's place for it is not on every PATH


def find_stockfish(path: str = "") -> Path:
    """The program that the setting names; or else the one on PATH, in /usr/games or in the cache."""
    if path:
        if found := shutil.which(os.path.expanduser(path)):
            return Path(found).absolute()
        raise MissingError(f"engine.path is {path!r}, which is not a program that can be run")
    folders = [*os.get_exec_path(), *_SYSTEM_FOLDERS, str(cache_path("stockfish"))]
    if found := shutil.which("stockfish", path=os.pathsep.join(folders)):
        return Path(found).absolute()
    raise MissingError(f"Stockfish is not installed: {HOW_TO_INSTALL}")
