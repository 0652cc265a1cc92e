"""The memory area: a competitive K-means network with probabilistic recall."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from emotion_core.cognition.chromosome import Chromosome
from emotion_core.cognition.errors import CognitionError

_FORGOTTEN = 0.01  # a trace less likely than this is dropped
_TIE_DIGITS = 9  # so that rounding in a centroid does not decide between equally near neurons


@dataclass(frozen=True)
class Trace:
    """One thing that a neuron holds, and the chance of recalling it."""

    chromosome: Chromosome
    info: str
    probability: float = 1.0

    def __post_init__(self) -> None:
        if not 0 < self.probability <= 1:
            raise CognitionError(f"a trace's probability must be above 0, at most 1: {self.probability}")


@dataclass(frozen=True)
class Neuron:
    """A blend of traces, whose probabilities are those at `time` and add up to 1 at most."""

    traces: tuple[Trace, ...]
    time: float  # of the last update
    rate: float  # how far new data displaces old; 0 is unforgettable

    def __post_init__(self) -> None:
        if not self.traces or len({trace.chromosome.layout for trace in self.traces}) > 1:
            raise CognitionError("a neuron needs at least one trace, and one layout for all")
        if not (math.isfinite(self.time) and 0 <= self.rate <= 1):
            raise CognitionError("a neuron needs a finite time, and a learning rate from 0 to 1")

    @cached_property
    def centroid(self) -> Chromosome:
        """The mean of its chromosomes, weighted by their probabilities."""
        weights = [trace.probability for trace in self.traces]
        total = sum(weights)
        genes = [
            min(1.0, sum(weight * gene for weight, gene in zip(weights, column, strict=True)) / total)
            for column in zip(*(trace.chromosome.genes for trace in self.traces), strict=True)
        ]
        return Chromosome.from_genes(genes, self.traces[0].chromosome.layout)


class CompetitiveMemory:
    """At most `size` neurons of `depth` traces each. Untouched traces halve in `half_life`."""

    def __init__(
        self,
        size: int,
        *,
        rate: float = 0.4,
        half_life: float = math.inf,
        depth: int = 8,
        permanent: int | None = None,
        neurons: Iterable[Neuron] = (),
    ) -> None:
        """`permanent` limits the unforgettable neurons; `neurons` restores an earlier memory's."""
        self.size, self.rate, self.half_life, self.depth = size, rate, half_life, depth
        self.permanent = size - 1 if permanent is None else permanent
        self._neurons = list(neurons)
        if not (size >= 1 and depth >= 1 and 0 < rate <= 1 and half_life > 0):
            raise CognitionError("size, depth and half-life must be positive, and the rate in (0, 1]")
        if not 0 <= self.permanent < size:
            raise CognitionError("at least one neuron must stay free to learn")
        if len(self._neurons) > size or sum(not neuron.rate for neuron in self._neurons) > self.permanent:
            raise CognitionError(f"more neurons than {size}, or more unforgettable than {self.permanent}")

    @property
    def neurons(self) -> tuple[Neuron, ...]:
        """The neurons in use. A neuron's id is its index."""
        return tuple(self._neurons)

    def learn(self, chromosome: Chromosome, info: str, time: float, *, unforgettable: bool = False) -> int:
        """Store or reinforce an item, and return its neuron's id. At most `permanent` are unforgettable."""
        if not math.isfinite(time):
            raise CognitionError(f"the time must be finite, not {time}")
        trace, ranking = Trace(chromosome, info), self._ranking(chromosome)
        holder = next((i for i in ranking if any(_same(trace, old) for old in self._neurons[i].traces)), None)
        if holder is not None and not self._neurons[holder].rate:
            return holder
        if unforgettable and sum(not neuron.rate for neuron in self._neurons) < self.permanent:
            return self._engrave(trace, time, holder)
        if holder is None and len(self._neurons) < self.size:
            self._neurons.append(Neuron((trace,), time, self.rate))
            return len(self._neurons) - 1
        winner = next(i for i in ranking if self._neurons[i].rate) if holder is None else holder
        self._blend(winner, [trace], time)
        return winner

    def associations(self, cue: Chromosome, time: float) -> list[Trace]:
        """Every trace with its probability at that time: the nearest neuron's first, then the likeliest."""
        return [trace for i in self._ranking(cue, newest=True) for trace in self._faded(i, time)]

    def probability(self, info: str, time: float) -> float:
        """The chance that the neuron which holds this information yields it."""
        traces = (trace for i in range(len(self._neurons)) for trace in self._faded(i, time))
        return max((trace.probability for trace in traces if trace.info == info), default=0.0)

    def recall(self, cue: Chromosome, time: float, rng: random.Random) -> Trace | None:
        """Draw one of the nearest neuron's traces; none if what it held has faded."""
        draw = rng.random()
        for winner in self._ranking(cue, newest=True)[:1]:
            for trace in self._faded(winner, time):
                draw -= trace.probability
                if draw < 0:
                    return trace
        return None

    def forget(self, time: float) -> None:
        """Free the neurons whose traces have all faded. Later neurons' ids move up."""
        self._neurons = [neuron for i, neuron in enumerate(self._neurons) if self._faded(i, time)]

    def repartition(self, rounds: int = 20) -> None:
        """Batch K-means: move each trace to the centroid nearest in squared distance, until none moves."""
        for _ in range(rounds):
            learning = {i: neuron for i, neuron in enumerate(self._neurons) if neuron.rate}
            groups: dict[int, list[Trace]] = {i: [] for i in learning}
            moved = False
            for home, neuron in learning.items():
                for trace in neuron.traces:
                    gaps = {i: _residual(trace, other) for i, other in learning.items()}
                    nearest = home if gaps[home] == min(gaps.values()) else min(gaps, key=gaps.__getitem__)
                    groups[nearest].append(trace)
                    moved |= nearest != home
            if not moved:
                return
            for i, traces in groups.items():
                if traces:
                    self._neurons[i] = replace(learning[i], traces=self._strongest(traces))
            self._neurons = [neuron for i, neuron in enumerate(self._neurons) if groups.get(i, True)]

    def _ranking(self, cue: Chromosome, newest: bool = False) -> list[int]:
        """Neuron ids, nearest first. Ties go to the oldest for learning, and to the newest for recall."""

        def order(i: int) -> tuple[list[float], float]:
            neuron = self._neurons[i]
            gaps = [round(gap, _TIE_DIGITS) for gap in cue.distances(neuron.centroid)]
            return gaps, -neuron.time if newest else neuron.time

        return sorted(range(len(self._neurons)), key=order)

    def _faded(self, i: int, time: float) -> list[Trace]:
        neuron = self._neurons[i]
        kept = 0.5 ** (max(0.0, time - neuron.time) / self.half_life) if neuron.rate else 1.0
        return _scaled(neuron.traces, kept)

    def _strongest(self, traces: Sequence[Trace]) -> tuple[Trace, ...]:
        best = sorted(traces, key=lambda trace: -trace.probability)[: self.depth]
        total = max(1.0, sum(trace.probability for trace in best))
        return tuple(replace(trace, probability=trace.probability / total) for trace in best)

    def _blend(self, i: int, arrivals: Sequence[Trace], time: float) -> None:
        """Add traces to a neuron, and scale its old ones by 1 minus the learning rate."""
        neuron = self._neurons[i]
        old, new = _scaled(self._faded(i, time), 1 - neuron.rate), []
        for trace in arrivals:
            before = sum(other.probability for other in old if _same(trace, other))
            new.append(replace(trace, probability=min(1.0, before + neuron.rate * trace.probability)))
        rest = [trace for trace in old if not any(_same(trace, other) for other in arrivals)]
        # New traces are always kept; the weakest old ones make room.
        rest = rest[: max(0, self.depth - len(new))]
        self._neurons[i] = Neuron(self._strongest(new + rest), max(time, neuron.time), neuron.rate)

    def _engrave(self, trace: Trace, time: float, holder: int | None) -> int:
        """Store an unforgettable item alone in a neuron, whose other traces move to another."""
        if holder is None and len(self._neurons) < self.size:
            self._neurons.append(Neuron((trace,), time, 0.0))
            return len(self._neurons) - 1
        if holder is None:
            holder = next(i for i in self._ranking(trace.chromosome) if self._neurons[i].rate)
        former = self._neurons[holder]
        evicted = [other for other in self._faded(holder, time) if not _same(trace, other)]
        self._neurons[holder] = Neuron((trace,), time, 0.0)
        if evicted and len(self._neurons) < self.size:
            self._neurons.append(Neuron(tuple(evicted), max(time, former.time), former.rate))
        elif evicted:
            neighbour = next(i for i in self._ranking(former.centroid) if self._neurons[i].rate)
            self._blend(neighbour, evicted, time)
        return holder


def _same(a: Trace, b: Trace) -> bool:
    return a.info == b.info and a.chromosome == b.chromosome


def _scaled(traces: Iterable[Trace], share: float) -> list[Trace]:
    return [
        Trace(trace.chromosome, trace.info, trace.probability * share)
        for trace in traces
        if trace.probability * share >= _FORGOTTEN
    ]


def _residual(trace: Trace, neuron: Neuron) -> float:
    return round(math.dist(trace.chromosome.genes, neuron.centroid.genes), _TIE_DIGITS)
