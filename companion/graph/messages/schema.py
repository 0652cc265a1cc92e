"""Each dataclass as a `.msg` definition.

`python -m companion.graph.messages.schema msg` rewrites the files.
"""

import dataclasses
import functools
import inspect
import re
import sys
import typing
from pathlib import Path
from typing import Any, Literal

from companion.graph.wiring import TOPICS

PACKAGE = "chess_buddy"
_PRIMITIVES = {bool: "bool", int: "int64", float: "float64", str: "string"}


@dataclasses.dataclass(frozen=True)
class Field:
    """One field. ROS has no null, so an optional value travels as an array of at most one."""

    name: str
    item: type
    shape: Literal["one", "optional", "many"]
    default: Any
    choices: tuple[str, ...]

    @property
    def nested(self) -> bool:
        return self.item not in _PRIMITIVES


@functools.cache
def fields(kind: type) -> tuple[Field, ...]:
    """A dataclass's fields, in wire order."""
    hints = typing.get_type_hints(kind)
    found = []
    for field in dataclasses.fields(kind):
        hint = hints[field.name]
        shape: Literal["one", "optional", "many"] = "one"
        if typing.get_origin(hint) is tuple or type(None) in typing.get_args(hint):
            shape = "many" if typing.get_origin(hint) is tuple else "optional"
            hint = typing.get_args(hint)[0]
        choices = typing.get_args(hint)
        found.append(Field(field.name, str if choices else hint, shape, field.default, choices))
    return tuple(found)


def closure(*kinds: type) -> list[type]:
    """These types, and after them all that they hold."""
    found = list(kinds)
    for kind in found:
        found.extend({f.item: None for f in fields(kind) if f.nested and f.item not in found})
    return found


def type_name(kind: type) -> str:
    """The ROS name of a dataclass's message type."""
    return f"{PACKAGE}/msg/{kind.__name__}"


def _line(field: Field) -> str:
    suffix = {"one": "", "optional": "[<=1]", "many": "[]"}[field.shape]
    line = f"{_PRIMITIVES.get(field.item, field.item.__name__)}{suffix} {field.name}"
    if (
        field.shape == "one"
        and not field.nested
        and field.default
        and field.default is not dataclasses.MISSING
    ):
        line += f' "{field.default}"' if field.item is str else f" {str(field.default).lower()}"
    if field.choices:
        line += "  # " + ", ".join(choice or "empty" for choice in field.choices)
    return line


def definition(kind: type) -> str:
    """The text of a dataclass's `.msg` file."""
    summary = re.sub(r"\s+", " ", inspect.getdoc(kind) or "")
    source = kind.__module__.replace(".", "/")
    lines = [f"# {summary}", f"# Generated from {source}.py, which explains each field.", ""]
    return "\n".join([*lines, *map(_line, fields(kind)), ""])


@functools.cache
def full_definition(kind: type) -> str:
    """A definition with those of all nested types, as bags embed it."""
    nested = (f"{'=' * 80}\nMSG: {PACKAGE}/{item.__name__}\n{definition(item)}" for item in closure(kind)[1:])
    return "".join([definition(kind), *nested])


def message_files() -> dict[str, str]:
    """The name and text of every `.msg` file."""
    return {f"{kind.__name__}.msg": definition(kind) for kind in closure(*TOPICS)}


if __name__ == "__main__":
    for name, text in message_files().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
