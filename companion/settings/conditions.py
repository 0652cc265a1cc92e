"""A condition is a named set of settings that override the run's for one game."""

import functools
from collections.abc import Callable, Collection, Mapping

from buddy_types import PluginError
from buddy_types.registry import CONDITIONS, Part, plain_name
from companion.settings.keys import flatten, keys
from companion.settings.loading import tree_values, with_values
from companion.settings.schema import Condition, Settings


def find_condition(settings: Settings, name: str) -> Condition:
    """The condition of that name. What these settings define for it wins over a plug-in's values."""
    if (name := plain_name(name)) not in CONDITIONS.built_in and name not in settings.condition_names:
        raise CONDITIONS.unknown(name, settings.condition_names)
    registered = _registered(name).values if name in CONDITIONS else ()
    own = next((own.values for own in settings.conditions if own.name == name), ())
    return Condition(name, tuple((dict(registered) | dict(own)).items()))


def overruled(settings: Settings, name: str, changes: Mapping[str, object]) -> list[str]:
    """A warning for each changed key that has no effect, since that condition sets it to something else."""
    values = flatten(under_condition(settings, name))
    lost = [key for key, value in flatten(settings).items() if key in changes and values[key] != value]
    return [
        f"{key} stays {values[key]} in the condition {name}, which sets it. "
        + ("Choose another condition." if name in CONDITIONS.built_in else f"Set conditions.{name}.{key}.")
        for key in lost
    ]


@functools.cache
def _registered(name: str) -> Condition:
    part = CONDITIONS[name]
    tree = part.load()
    with part.guard("failed to load"):
        values = tree_values({"conditions": {name: dict(tree)}}) if tree else {}
        return Condition(name, tuple((key.split(".", 2)[2], value) for key, value in values.items()))


@functools.lru_cache(maxsize=64)
def _applied(settings: Settings, condition: Condition) -> Settings:
    return with_values(settings, dict(condition.values))


def under_condition(settings: Settings, name: str, warn: Callable[[str], None] | None = None) -> Settings:
    """The settings of a game in that condition. One whose plug-in fails to load changes nothing."""
    try:
        return _applied(settings, find_condition(settings, name))
    except PluginError as error:
        if warn:
            warn(f"{error}. This game is played with the run's own settings")
        return settings


def named_parts(settings: Settings, conditions: Collection[str]) -> list[Part]:
    """The registered parts that games in these conditions would use."""
    parts = [CONDITIONS[name] for name in conditions if name in CONDITIONS]
    for name in conditions:
        for key, value in flatten(under_condition(settings, name)).items():
            registry = keys()[key].registry if key in keys() else None
            if registry and registry is not CONDITIONS:
                parts += [registry[part] for part in str(value).split(",")]
    return parts
