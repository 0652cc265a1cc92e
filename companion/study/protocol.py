"""The settings with which a study begins."""

from collections.abc import Sequence
from pathlib import Path

from buddy_types import InputError
from companion.settings import Settings, with_values
from companion.settings.loading import file_values, parse_overrides, preset_values

_PER_CHILD = ("play.child", "play.condition", "play.seed", "play.resume", "record.folder", "run.replay")


def study_settings(mode: str, config: Path | None, overrides: Sequence[str]) -> Settings:
    """The `leite` preset on top of the mode's, changed by a file and KEY=VALUE pairs."""
    own = (file_values(config) if config else {}) | parse_overrides(overrides)
    for key in _PER_CHILD:
        if key in parse_overrides(overrides):
            raise InputError(f"a study sets {key} itself, for each child")
    # A position or script of the researcher's own takes the place of the preset's exercise.
    replaced = {"play.exercise": ""} if own.get("play.fen") or own.get("play.moves") else {}
    settings = with_values(Settings(), preset_values(mode) | preset_values("leite") | replaced | own)
    check_playable(settings)
    return settings


def check_playable(settings: Settings) -> None:
    """Find a wrong exercise or position now, and not with a child waiting."""
    from companion.store.profile_store import ProfileStore
    from companion.store.starting import first_setup

    store = ProfileStore(settings, None)
    try:
        store.start(first_setup(settings), 1)
    finally:
        store.close()
