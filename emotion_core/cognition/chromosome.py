"""Objects as sequences of genes, from the most general trait to the most specific."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from emotion_core.cognition.errors import CognitionError

PAPER_LAYOUT = (3, 3, 1, 5)  # category; kind; status, size or gender; id


@dataclass(frozen=True)
class Chromosome:
    """An object's genes are 0 or 1. A neuron's blend of objects has genes in between."""

    sequences: tuple[tuple[float, ...], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "sequences", tuple(map(tuple, self.sequences)))
        if not self.sequences or not all(self.sequences):
            raise CognitionError("a chromosome needs at least one sequence, and each sequence a gene")
        if not all(0 <= gene <= 1 for sequence in self.sequences for gene in sequence):
            raise CognitionError(f"genes must lie between 0 and 1: {self.sequences}")

    @classmethod
    def from_genes(cls, genes: Sequence[float], layout: Sequence[int] = PAPER_LAYOUT) -> Chromosome:
        """Cut a flat list of genes into sequences of the given lengths."""
        if len(genes) != sum(layout):
            raise CognitionError(f"the layout {tuple(layout)} needs {sum(layout)} genes, not {len(genes)}")
        ends = accumulate(layout)
        return cls(tuple(tuple(genes[end - size : end]) for size, end in zip(layout, ends, strict=True)))

    @property
    def genes(self) -> tuple[float, ...]:
        """All genes in order."""
        return tuple(gene for sequence in self.sequences for gene in sequence)

    @property
    def layout(self) -> tuple[int, ...]:
        """The length of each sequence."""
        return tuple(map(len, self.sequences))

    def distances(self, other: Chromosome) -> tuple[float, ...]:
        """The distance at each level. Compared as tuples, an earlier level outweighs all later ones."""
        if self.layout != other.layout:
            raise CognitionError(f"cannot compare the layouts {self.layout} and {other.layout}")
        return tuple(
            sum(abs(a - b) for a, b in zip(mine, theirs, strict=True)) / len(mine)
            for mine, theirs in zip(self.sequences, other.sequences, strict=True)
        )

    def distance(self, other: Chromosome, level: int) -> float:
        """The mean difference of the genes at one level, counted from 1: the paper's equation 1."""
        return self.distances(other)[self._checked(level) - 1]

    def is_similar_at(self, other: Chromosome, level: int) -> bool:
        """Whether the two agree at this level."""
        return self.distance(other, level) == 0

    def is_similar_up_to(self, other: Chromosome, level: int) -> bool:
        """Whether the two agree at this level and all above it."""
        return not any(self.distances(other)[: self._checked(level)])

    def closest(self, candidates: Iterable[Chromosome]) -> Chromosome:
        """Identify this object: the candidate that is nearest, level by level."""
        best = min(candidates, key=self.distances, default=None)
        if best is None:
            raise CognitionError("there is no candidate to compare with")
        return best

    def _checked(self, level: int) -> int:
        if not 1 <= level <= len(self.sequences):
            raise CognitionError(f"level {level} is not between 1 and {len(self.sequences)}")
        return level
