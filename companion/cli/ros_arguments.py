"""What follows `--ros-args`, as `ros2 run` and `ros2 launch` give it to one node. A buddy is many."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from buddy_types import InputError
from buddy_types.documents import MAX_YAML_BYTES, read_text
from buddy_types.terminal import tell
from companion.graph.wiring import NODES
from companion.settings.keys import PLUGIN_SECTIONS, SECTIONS, find_key
from companion.settings.loading import node_values

_WITH_VALUE = ("-r", "--remap", "-p", "--param", "--params-file")


@dataclass
class RosArguments:
    """The settings that they give, and the arguments that go on to the nodes."""

    parameters: dict[str, object] = field(default_factory=dict)
    namespace: str = ""
    passed_on: list[str] = field(default_factory=list)


def _rule(text: str) -> tuple[str, str]:
    name, sign, value = text.partition(":=")
    if not sign:
        raise InputError(f"a ROS argument is NAME:=VALUE, as in __ns:=/robot1, not {text!r:.60}")
    return name, value


def _is_setting(name: str) -> bool:
    return "." in name and name.partition(".")[0] in (*SECTIONS, *PLUGIN_SECTIONS, "conditions")


def _file_pairs(path: Path, namespace: str) -> Iterator[tuple[str, object]]:
    """A lab's file may also hold the parameters of nodes that are not ours, and of another buddy's."""
    places, here = set[str](), namespace.strip("/")
    for node, name, value in node_values(read_text(path, MAX_YAML_BYTES), str(path)):
        place, _, last = node.strip("/").rpartition("/")
        is_ours = any(fnmatchcase(ours, last) for ours in (*NODES, "buddy"))
        is_here = not (here and place) or fnmatchcase(here, place)
        if not (is_ours and is_here):
            if _is_setting(name):
                tell(f"The ROS parameter {name} is ignored: {node} is not a node of this buddy.")
        elif last in NODES and not _is_setting(name) and name != "use_sim_time":
            tell(f"The ROS parameter {name} of {node} is ignored: a setting is named as in play.level.")
        else:
            if place and "*" not in place:
                places.add(place)
            yield name, value
    if len(places) > 1:
        raise InputError(f"{path} is for the namespaces {sorted(places)}: pick one with -r __ns:=/NAME")


def _settings(pairs: list[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    """ROS ignores a parameter that a node does not have, since a launch file may set it for all nodes."""
    for name, value in pairs:
        if name == "use_sim_time" and str(value).lower() == "true":
            tell("use_sim_time is ignored: a child plays in real time, and only a replay follows /clock.")
        if _is_setting(name):
            try:
                yield find_key(name).name, value
            except InputError as error:
                tell(f"A ROS parameter is ignored: {error}")


@functools.lru_cache(maxsize=1)  # so that each note is told once
def parse_ros_arguments(words: tuple[str, ...]) -> RosArguments:
    """Sort the words after the first `--ros-args`."""
    found, rest = RosArguments(), iter(words)
    given: list[tuple[str, object] | Path] = []
    for word in rest:
        if word not in _WITH_VALUE:
            found.passed_on += [] if word in ("--ros-args", "--") else [word]
        elif (text := next(rest, None)) is None:
            raise InputError(f"{word} needs a value")
        elif word == "--params-file":
            given.append(Path(text))
        elif word in ("-p", "--param"):
            name, value = _rule(text)
            is_quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "'\""
            given.append((name.rpartition(":")[2], value[1:-1] if is_quoted else value))
        elif (name := _rule(text)[0]) == "__ns":
            found.namespace = found.namespace or _rule(text)[1]  # in ROS the first rule wins
        elif name in ("__node", "__name"):
            tell(f"{text} is ignored: the buddy's nodes keep their names. A namespace tells two apart.")
        elif name.endswith((":__ns", ":__node", ":__name")):
            raise InputError(f"{text} would part one node from the rest: move them all, with __ns")
        else:
            found.passed_on += [word, text]
    parts = (_file_pairs(one, found.namespace) if isinstance(one, Path) else [one] for one in given)
    found.parameters = dict(_settings([pair for part in parts for pair in part]))
    return found
