"""The pooled policy's regret against UCB1's, on simulated children."""

from collections.abc import Iterable
from pathlib import Path

from behaviour.policies.simulation import NOTHING_SHARED, SHARED_TASTE, compare
from companion.bench.measure import Measure

_TARGETS = (("a shared taste", SHARED_TASTE, 0.5), ("nothing shared", NOTHING_SHARED, 1.0))


def measure(data: Path | None, quick: bool) -> Iterable[Measure]:
    """Regret over a new child's first six pulls, after 30 earlier children. It needs no data."""
    classes = 15 if quick else 100
    for name, population, target in _TARGETS:
        regrets = compare(population, classes=classes, earlier=30, children=10, pulls=6)
        total = {policy: float(table.sum(axis=2).mean()) for policy, table in regrets.items()}
        yield Measure(
            name=f"pooled regret / UCB1's, simulated children with {name}",
            value=total["pooled"] / total["ucb1"],
            at_most=target,
            baseline=f"regret in six pulls: ucb1 {total['ucb1']:.3f}, random {total['random']:.3f}",
        )
