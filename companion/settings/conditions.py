"""A condition is a named set of settings that override the run's for one game."""

import functools
from collections.abc import Callable, Collection

from buddy_types import PluginError
from buddy_types.registry import CONDITIONS, Part, plain_name
from companion.settings.keys import flatten, keys
from companion.settings.loading import tree_values, with_values
from companion.settings.schema import Condition, Settings


def find_condition(settings: Settings, name: str) -> Condition:
    """The condition that these settings define under a name, or else the registered one."""
    if (name := plain_name(name)) not in CONDITIONS.built_in and name not in settings.condition_names:
        raise CONDITIONS.unknown(name, settings.condition_names)
    return next((own for own in settings.conditions if own.name == name), None) or _registered(name)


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
