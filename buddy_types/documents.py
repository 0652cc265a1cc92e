"""Reading text and YAML files as people name and save them."""

import dataclasses
import difflib
import math
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import msgspec
import yaml

from buddy_types.errors import InputError
from buddy_types.terminal import tell_once

T = TypeVar("T")

MAX_TEXT_BYTES = 64 * 2**20
MAX_YAML_BYTES = 2**20
MAX_YAML_DEPTH = 20
MAX_YAML_VALUES = 200_000  # with aliases counted as often as they are used

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A file with no other signs than these is Western. From one name, chardet would make Inęs of Inês.
_EASTERN = re.compile("[^\0-~à-åç-ëíïñó-öúüßÀ-ÅÇÉÍÑÓÖÚÜ‘’“”–—…½¡¿«»°ºª©§]|[À-ÿ]{3}|\\w¿".encode("cp1252"))
_OLD_NUMBER = re.compile(r"[-+]?0\d+|.*:.*")  # YAML 1.1 would read 010 as 8, and 1:30 as 90
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def user_path(path: str | Path) -> Path:
    """A path with `~` as the home folder. Unlike `Path.expanduser`, it lets a mistyped `~name` pass."""
    return Path(os.path.expanduser(path))


def read_text(path: str | Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """A file's text with Unix line endings, from Unicode or, with a note, a Windows code page."""
    try:
        with open(path, "rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MiB")
    try:
        text = data.decode("utf-8-sig")  # what is valid UTF-8 is never left to a guess
    except UnicodeDecodeError:
        from chardet import detect

        eastern = ("cp1250", "cp1251", "cp1253") if _EASTERN.search(data) else ()
        encoding = detect(data, include_encodings=_ENCODINGS + eastern)["encoding"] or "utf-8"
        text = data.decode(encoding, "replace").replace("\ufffd", "\0")
        if encoding.startswith("Windows") and (word := re.search(r"\w{0,20}[^\0-\x9f]\w{0,20}", text)):
            tell_once(f"{path} is not Unicode. It is read as {encoding}, with {word[0]!r} in it.")
    if "\0" in text:
        raise InputError(f"{path} is not a text file in a known encoding: save it as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_yaml(text: str, where: str) -> Any:
    """The plain values of a YAML text. No tag in it runs code, and duplicate keys are refused."""
    try:
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_DEPTH:
                raise InputError(f"{where} is nested deeper than the limit of {MAX_YAML_DEPTH} levels")
        loader = _Loader(text)
        if root := loader.get_single_node():
            _check_nodes(root, where)
        return loader.construct_document(root) if root else None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        line = f", line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(f"{where}{line}: not valid YAML: {getattr(error, 'problem', error)}") from None


def _check_nodes(root: yaml.Node, where: str) -> None:
    pending = [(root, 0)]
    for node, depth in pending:  # which grows as it is walked
        if len(pending) > MAX_YAML_VALUES or depth > MAX_YAML_DEPTH:
            raise InputError(f"{where} holds more than {MAX_YAML_VALUES} values, or nests aliases too deeply")
        if node.tag.endswith((":int", ":float")) and _OLD_NUMBER.fullmatch(str(node.value)):
            node.tag = "tag:yaml.org,2002:str"  # as text, it is refused where a number is expected
        if isinstance(node, yaml.SequenceNode):
            pending.extend((item, depth + 1) for item in node.value)
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode) or key.value in seen:
                    fault = f"{key.value!r} stands twice" if isinstance(key, yaml.ScalarNode) else "bad key"
                    raise InputError(f"{where}, line {key.start_mark.line + 1}: {fault}")
                seen.add(key.value)
                pending.append((value, depth + 1))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """A sentence that suggests the known word nearest to a wrong one; empty if none is near."""
    match = difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=cutoff)
    return f" Did you mean {match[0]!r}?" if match else ""


def _check_values(value: Any, kind: Any, where: str, path: str) -> None:
    """Refuse what msgspec would let through: unknown keys, and numbers that are not finite."""
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"{where}: {path[:-1]} must be a finite number")
    options = [kind, *(arg for arg in get_args(kind) if arg not in (Ellipsis, type(None)))]
    if get_origin(kind) is Annotated or (type(None) in get_args(kind) and len(options) == 2):
        _check_values(value, options[1], where, path)
    elif isinstance(value, dict) and dataclasses.is_dataclass(kind):
        fields = get_type_hints(kind)
        for key, item in value.items():
            if key not in fields:
                raise InputError(f"{where}: unknown key {path + str(key)!r}.{nearest(str(key), fields)}")
            _check_values(item, fields[key], where, f"{path}{key}.")
    elif isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_values(item, options[-1] if len(options) > 1 else Any, where, f"{path}{key}.")


def read_yaml(path: str | Path, kind: type[T]) -> T:
    """A YAML or JSON file as a value of the given type."""
    value = parse_yaml(read_text(path, MAX_YAML_BYTES), str(path))
    return cast(T, convert({} if value is None else value, kind, str(path)))


def convert(value: Any, kind: Any, where: str) -> Any:
    """A file's plain values as a value of the given type."""
    _check_values(value, kind, where, "")
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {str(error).replace('`$.', '`')}") from None
