"""A run's settings and model versions, as its recording keeps them."""

import json

import buddy_types as bt
from companion import __version__
from companion.bags.model_versions import model_versions
from companion.graph.wiring import STAGES
from companion.settings import Settings, dump_settings, with_values
from companion.settings.loading import parse_settings

FORMAT_VERSION = 1
# A recording decides how the stages run. It never names a program, a device or an address for its reader.
STAGE_SECTIONS = frozenset(section for spec in STAGES.values() for section in spec.sections)


def run_info(settings: Settings) -> bt.RunInfo:
    """The description of a run, without its secret."""
    return bt.RunInfo(
        version=FORMAT_VERSION,
        release=__version__,
        settings=dump_settings(with_values(settings, {"web.token": ""})),
        models=json.dumps(model_versions(settings)),
    )


def recorded_settings(info: bt.RunInfo | None) -> Settings:
    """The settings that the recorded stages ran with."""
    if info is None:
        return Settings()
    if info.version > FORMAT_VERSION:
        raise bt.InputError(f"the recording has format version {info.version}: it needs a newer Chess Buddy")
    return with_values(Settings(), parse_settings(info.settings, "the recording's settings", STAGE_SECTIONS))


def changed_models(info: bt.RunInfo | None) -> list[str]:
    """The models and config files that differ from those that were recorded with."""
    if info is None:
        return []
    try:
        then = dict(json.loads(info.models))
    except (TypeError, ValueError):
        return []
    return [
        name for name, now in model_versions(recorded_settings(info)).items() if then.get(name, now) != now
    ]
