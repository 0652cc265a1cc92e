"""The schema as a flat list of dotted keys."""

import dataclasses
import functools
import math
import re
import typing
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import msgspec

from buddy_types import InputError, PluginError
from buddy_types.documents import nearest
from buddy_types.registry import CONDITIONS, REGISTRIES, Part, Registry, plain_name
from companion.settings.schema import Settings, Value

SECTIONS: dict[str, type] = {
    name: kind
    for name, kind in typing.get_type_hints(Settings).items()
    if isinstance(kind, type) and dataclasses.is_dataclass(kind)
}
PLUGIN_SECTIONS = ("strategies", "policies", "appraisal_models", "drivers")  # as in `policies.NAME.KEY`
# What a condition may set. These are read anew for each game.
CONDITION_SECTIONS = ("valence", "appraisal", "empathy", "expression", "speech", *PLUGIN_SECTIONS[:3])
_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@dataclasses.dataclass(frozen=True)
class Key:
    """One setting."""

    name: str
    hint: Any  # with its constraints
    kind: type
    choices: tuple[str, ...]
    meta: msgspec.Meta

    @property
    def registry(self) -> Registry | None:
        """Where the parts that it names are registered, if it names any."""
        return REGISTRIES.get((self.meta.extra or {}).get("registry", ""))

    @property
    def is_list(self) -> bool:
        return bool((self.meta.extra or {}).get("many"))

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.registry:
            return (
                f"{'some' if self.is_list else 'one'} of {', '.join(self.registry.built_in)}, or a lab's own"
            )
        if self.choices:
            return "one of " + ", ".join(self.choices)
        noun = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}.get(
            self.kind, "one value"
        )
        bounds = {"from": self.meta.ge, "above": self.meta.gt, "up to": self.meta.le, "below": self.meta.lt}
        return " ".join([noun, *(f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None)])

    def parse(self, raw: object) -> Value:
        """A value from a file or the command line, checked."""
        if self.registry:
            return self._names(self.registry, raw)
        if self.kind is str and not self.choices and isinstance(raw, (int, float)):
            # A ROS parameter file reads 007 as 7, so a number is never turned back into text.
            raise InputError(f"{self.name} is text: put its value in quotes")
        try:
            value: Value = msgspec.convert(self._typed(raw), self.hint)
            if isinstance(value, float) and not math.isfinite(value):
                raise ValueError
            if isinstance(value, str) and "\0" in value.encode().decode():
                raise ValueError
        except (msgspec.ValidationError, ValueError, KeyError):
            raise InputError(f"{self.name} must be {self.allowed}, not {raw!r}") from None
        return value

    def _names(self, registry: Registry, raw: object) -> str:
        items = raw if self.is_list and isinstance(raw, list) else str(raw or "").split(",")
        names = list(dict.fromkeys(plain_name(str(item)) for item in items if str(item).strip()))
        if not names or (len(names) > 1 and not self.is_list):
            raise InputError(f"{self.name} must be {self.allowed}, not {raw!r:.100}")
        for name in names if registry is not CONDITIONS else ():  # the settings may yet define a condition
            if name not in registry:
                raise InputError(f"{self.name}: {registry.unknown(name)}")
        return ",".join(names)

    def _typed(self, raw: object) -> object:
        if self.kind is str and not self.choices:
            return "" if raw is None else raw
        if not isinstance(raw, str) or self.kind is object:
            return raw
        word = raw.strip().lower()
        if self.choices:
            return word if word in self.choices else "_".join(word.replace("-", " ").split())
        return _TRUTH[word] if self.kind is bool else self.kind(word)


def _walk(section: type, prefix: str) -> Iterator[Key]:
    for name, hint in typing.get_type_hints(section, include_extras=True).items():
        annotated = typing.get_origin(hint) is typing.Annotated
        base, meta = typing.get_args(hint)[:2] if annotated else (hint, msgspec.Meta())
        if isinstance(base, type) and dataclasses.is_dataclass(base):
            yield from _walk(base, f"{prefix}{name}.")
        else:
            choices = typing.get_args(base)
            yield Key(prefix + name, hint, str if choices else base, choices, meta)


@functools.cache
def keys() -> dict[str, Key]:
    """Every built-in setting by its dotted name."""
    return {key.name: key for name, section in SECTIONS.items() for key in _walk(section, f"{name}.")}


def part_keys(part: Part) -> dict[str, Key]:
    """A part's own settings: the fields of its `Settings` class, unless that is a section of ours."""
    kind = getattr(part.load(), "Settings", None)
    if kind is None or kind in SECTIONS.values():
        return {}
    with part.guard("failed to load"):
        found = {key.name: key for key in _walk(kind, f"{part.section}.")}
        if any(key.kind not in typing.get_args(Value) or name.count(".") > 2 for name, key in found.items()):
            raise InputError("each of its settings must be a bool, int, float, str or Literal of strings")
    return found


def _condition_key(name: str) -> Key:
    condition, _, setting = name.removeprefix("conditions.").partition(".")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", condition):
        raise InputError(
            f"a condition's name is a letter and up to 39 letters, digits or _, not {condition!r}"
        )
    if not setting:
        raise InputError(f"the condition {condition} needs some settings, as in `{{empathy.policy: pooled}}`")
    key = find_key(setting) if not setting.startswith("conditions.") else None
    if key is None or key.name.partition(".")[0] not in CONDITION_SECTIONS:
        raise InputError(f"a condition cannot set {setting}, only keys of {', '.join(CONDITION_SECTIONS)}")
    return dataclasses.replace(key, name=f"conditions.{condition}.{key.name}")


def find_key(name: str) -> Key:
    """The setting of that name, or an error that suggests the nearest."""
    plain, known = re.sub(r"[ -]+", "_", name.strip().lower()), keys()
    section, _, rest = plain.partition(".")
    if section == "conditions":
        return _condition_key(plain)
    if section in PLUGIN_SECTIONS and "." in rest:
        try:
            known = part_keys(REGISTRIES[section][rest.partition(".")[0]])
        except PluginError:  # reported when the plug-in is used; its settings stay unchecked
            return Key(plain, Value, object, (), msgspec.Meta())
    if plain in known:
        return known[plain]
    same_leaf = [key for key in known if key.endswith("." + plain.rpartition(".")[2])]
    guess = f" Did you mean {same_leaf[0]!r}?" if len(same_leaf) == 1 else nearest(name, known)
    raise InputError(f"there is no setting {name!r}.{guess}")


def flatten(settings: Settings) -> dict[str, Value]:
    """Each setting's value by its dotted name."""
    values = {name: key.kind(attrgetter(name)(settings)) for name, key in keys().items()}
    for condition in settings.conditions:
        values |= {f"conditions.{condition.name}.{name}": value for name, value in condition.values}
    return values | dict(settings.plugins)


def changed_values(settings: Settings) -> dict[str, Value]:
    """The settings that are not the defaults."""
    defaults = flatten(Settings())
    return {name: value for name, value in flatten(settings).items() if value != defaults.get(name)}
