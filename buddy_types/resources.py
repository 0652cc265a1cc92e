"""Where the shipped data, the user's data and downloads live."""

import os
from pathlib import Path

import platformdirs

_HERE = Path(__file__).resolve().parent


def config_path(*parts: str) -> Path:
    """A path under `config/`, which sits inside this package once installed."""
    installed = _HERE / "config"
    return (installed if installed.is_dir() else _HERE.parent / "config").joinpath(*parts)


def home_path(*parts: str) -> Path:
    """A path under the user's data folder: `$CHESS_BUDDY_HOME`, or the platform's."""
    home = os.environ.get("CHESS_BUDDY_HOME") or platformdirs.user_data_dir("chess-buddy")
    return Path(os.path.expanduser(home), *parts)


def cache_path(*parts: str) -> Path:
    """A path under the download cache: `$CHESS_BUDDY_CACHE`, or the platform's."""
    cache = os.environ.get("CHESS_BUDDY_CACHE") or platformdirs.user_cache_dir("chess-buddy")
    return Path(os.path.expanduser(cache), *parts)
