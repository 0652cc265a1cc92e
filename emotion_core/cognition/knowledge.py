"""From percepts to knowledge: the analyser, the buffer and the updater."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from emotion_core.cognition.chromosome import Chromosome
from emotion_core.cognition.errors import CognitionError
from emotion_core.cognition.expert import KnowledgeBase
from emotion_core.cognition.memory import CompetitiveMemory


@dataclass(frozen=True)
class Percept:
    """The paper's four fields, and the time."""

    sense: int  # the source, such as 1 for vision
    chromosome: Chromosome
    info: str = ""  # position, status or whatever else is to be remembered
    impact: float = 0.0  # 0 to 1; the analyser sets it
    time: float = 0.0

    def __post_init__(self) -> None:
        if not (0 <= self.impact <= 1 and math.isfinite(self.time)):
            raise CognitionError("a percept needs an impact from 0 to 1, and a finite time")


class Analyser:
    """Gives each percept its impact: its importance, which wears off as the same object comes again."""

    def __init__(
        self, importance: Callable[[Percept], float] = lambda percept: 0.5, habituation: float = 0.0
    ) -> None:
        """Each earlier sight of an object takes the share `habituation` off its impact."""
        if not 0 <= habituation <= 1:
            raise CognitionError(f"habituation must be from 0 to 1, not {habituation}")
        self._importance, self._kept = importance, 1 - habituation
        self._seen: Counter[Chromosome] = Counter()

    def analyse(self, percept: Percept) -> Percept:
        """The percept with its impact."""
        impact = self._importance(percept) * self._kept ** self._seen[percept.chromosome]
        analysed = replace(percept, impact=impact)
        self._seen[percept.chromosome] += 1
        return analysed


class KnowledgeBuffer:
    """Holds the current percept until the next arrives."""

    def __init__(self) -> None:
        self.current: Percept | None = None

    def swap(self, percept: Percept | None) -> Percept | None:
        """Take a new percept, or none, and release the one before."""
        previous, self.current = self.current, percept
        return previous


@dataclass
class KnowledgeUpdater:
    """Writes a percept to the memory area, and what it shows to the knowledge base."""

    memory: CompetitiveMemory
    base: KnowledgeBase
    facts: Callable[[Percept], Iterable[str]] = lambda percept: ()
    unforgettable: float = 0.9  # the impact from which a percept is kept for good

    def update(self, percept: Percept) -> None:
        """Learn from one percept."""
        if facts := tuple(self.facts(percept)):
            self.base.revise(*facts)
        lasting = percept.impact >= self.unforgettable
        self.memory.learn(percept.chromosome, percept.info, percept.time, unforgettable=lasting)


class KnowledgeMotor:
    """Analyser, buffer and updater in a row."""

    def __init__(self, analyser: Analyser, updater: KnowledgeUpdater) -> None:
        self.analyser, self.buffer, self.updater = analyser, KnowledgeBuffer(), updater

    def perceive(self, percept: Percept) -> Percept:
        """Analyse and buffer a percept, which turns the one before into knowledge."""
        analysed = self.analyser.analyse(percept)
        self._release(analysed)
        return analysed

    def flush(self) -> None:
        """Turn the buffered percept into knowledge, when no other will come."""
        self._release(None)

    def _release(self, successor: Percept | None) -> None:
        if previous := self.buffer.swap(successor):
            self.updater.update(previous)
