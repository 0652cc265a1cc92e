"""Checksums of the data that shapes the buddy's behaviour."""

import hashlib
import importlib.util
from pathlib import Path

from buddy_types.documents import user_path
from buddy_types.resources import config_path
from companion.settings import Settings
from companion.settings.keys import flatten

_PACKAGES = ("perception", "game_engine", "behaviour", "emotion_core")
_NOT_BEHAVIOUR = ("presets", "robots", "study")
_SECTIONS = ("face", "valence", "appraisal", "empathy", "expression", "speech")
_FILE_KEYS = ("play.exercises", "engine.habits")


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".yaml", ".json", ".npz", ".pgn"))


def model_versions(settings: Settings) -> dict[str, str]:
    """A checksum for each shipped config file and model, and for each of the user's that a setting names."""
    config = config_path()
    versions = {
        f"config/{path.relative_to(config).as_posix()}": _checksum(path)
        for path in _files(config)
        if path.relative_to(config).parts[0] not in _NOT_BEHAVIOUR
    }
    for package in _PACKAGES:
        spec = importlib.util.find_spec(package)
        assert spec is not None and spec.origin is not None
        for path in _files(Path(spec.origin).parent / "models"):
            versions[f"{package}/{path.name}"] = _checksum(path)
    defaults = flatten(Settings())
    for key, value in flatten(settings).items():
        named = isinstance(value, str) and value != defaults[key]
        if (
            named
            and (key.partition(".")[0] in _SECTIONS or key in _FILE_KEYS)
            and user_path(str(value)).is_file()
        ):
            versions[key] = _checksum(user_path(str(value)))
    return versions
