"""The namespace, settings and scratch folder of one buddy's nodes."""

from dataclasses import dataclass
from pathlib import Path

import buddy_types as bt
from companion.graph import run_folder
from companion.graph.wiring import NAMESPACE, TOPICS
from companion.settings import Settings


@dataclass(frozen=True)
class Seat:
    """One buddy and one child: a graph of nodes under one namespace. Seats can share a process."""

    settings: Settings
    namespace: str = NAMESPACE

    def topic(self, kind: type[bt.Message]) -> str:
        """The full name of this seat's topic for a kind of message."""
        return f"{self.namespace}/{TOPICS[kind]}"

    @property
    def folder(self) -> Path:
        """Where its nodes keep what must survive a kill, such as their journals."""
        folder = run_folder.current() / self.namespace.strip("/").replace("/", "-")
        folder.mkdir(exist_ok=True)
        return folder
