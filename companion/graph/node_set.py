"""Which nodes a run has, and which of them share a process."""

from buddy_types import InputError
from buddy_types.documents import nearest
from companion.graph.wiring import NODES
from companion.settings import Settings


def _named(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    for name in names:
        if name not in NODES:
            raise InputError(f"there is no node {name!r}.{nearest(name, NODES)}")
    return names


def whole_graph(settings: Settings) -> list[str]:
    """Every node of the run, on any host."""
    elsewhere = _named(settings.run.elsewhere)
    return [
        name
        for name, spec in NODES.items()
        if (spec.wanted(settings) or name in elsewhere) and (spec.replays or not settings.run.replay)
    ]


def local_nodes(settings: Settings) -> list[str]:
    """The nodes that run on this host."""
    elsewhere = _named(settings.run.elsewhere)
    return _named(settings.run.only) or [name for name in whole_graph(settings) if name not in elsewhere]


def processes(settings: Settings) -> dict[str, list[str]]:
    """The names of this host's processes, each with its nodes."""
    grouped: dict[str, list[str]] = {}
    for name in local_nodes(settings):
        process = {"grouped": NODES[name].process, "separate": name, "single": "buddy"}[
            settings.run.processes
        ]
        grouped.setdefault(process, []).append(name)
    return grouped
