"""The schema as a flat list of dotted keys."""

import dataclasses
import functools
import math
import typing
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import msgspec

from buddy_types import InputError
from buddy_types.documents import nearest
from companion.settings.schema import Settings

Value = bool | int | float | str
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
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.choices:
            return "one of " + ", ".join(self.choices)
        noun = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}[self.kind]
        bounds = {"from": self.meta.ge, "above": self.meta.gt, "up to": self.meta.le, "below": self.meta.lt}
        return " ".join([noun, *(f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None)])

    def parse(self, raw: object) -> Value:
        """A value from a file or the command line, checked."""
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

    def _typed(self, raw: object) -> object:
        if self.kind is str and not self.choices:
            return "" if raw is None else raw
        if not isinstance(raw, str):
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
    """Every setting by its dotted name."""
    return {key.name: key for key in _walk(Settings, "")}


def find_key(name: str) -> Key:
    """The setting of that name, or an error that suggests the nearest."""
    try:
        return keys()[name.strip().lower().replace("-", "_")]
    except KeyError:
        same_leaf = [key for key in keys() if key.endswith("." + name.rpartition(".")[2].lower())]
        guess = f" Did you mean {same_leaf[0]!r}?" if len(same_leaf) == 1 else nearest(name, keys())
        raise InputError(f"there is no setting {name!r}.{guess}") from None


def flatten(settings: Settings) -> dict[str, Value]:
    """Each setting's value by its dotted name."""
    return {name: key.kind(attrgetter(name)(settings)) for name, key in keys().items()}
