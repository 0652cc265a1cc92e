"""The child as the unit: which entries are whose, and each child's mean."""

import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from buddy_types.terminal import some
from companion.study.schedule import BASELINE
from companion.study.scores import Column, Scores, in_order


class Observation(NamedTuple):
    child: str
    condition: str
    visit: int
    value: float


def mean_of(values: Iterable[float | None]) -> float | None:
    given = [value for value in values if value is not None]
    return math.fsum(given) / len(given) if given else None


def _mean_over(column: Column, visits: Iterable[list[int]]) -> float | None:
    """Each visit weighs the same. The mean is rounded, so that equal means tie when ranked."""
    mean = mean_of(mean_of(column[i] for i in entries) for entries in visits)
    return None if mean is None else float(f"{mean:.12g}")


@dataclass(frozen=True)
class Units:
    """The entries of each child in each of her conditions, by visit. Her baseline is under all of them."""

    entries: dict[tuple[str, str], dict[int, list[int]]]
    within: bool
    notes: list[str]

    def observations(self, column: Column) -> list[Observation]:
        return [
            Observation(child, condition, visit, value)
            for (child, condition), visits in self.entries.items()
            for visit, entries in sorted(visits.items())
            if (value := _mean_over(column, [entries])) is not None
        ]

    def children_in(self, condition: str) -> list[str]:
        return [child for child, hers in self.entries if hers == condition]

    @property
    def conditions(self) -> list[str]:
        return in_order(condition for _, condition in self.entries)

    def means(self, scores: Scores, by_condition: bool = True) -> Scores:
        """An entry for each child, or each child and condition, with the mean after her baseline."""
        units: defaultdict[tuple[str, str], list[list[int]]] = defaultdict(list)
        for (child, condition), visits in self.entries.items():
            units[child, condition if by_condition else ""] += [
                entries for visit, entries in visits.items() if visit != BASELINE
            ]

        def averaged(columns: Mapping[str, Column]) -> dict[str, Column]:
            return {name: [_mean_over(c, hers) for hers in units.values()] for name, c in columns.items()}

        by_result = scores.results and not self.within
        return dataclasses.replace(
            scores,
            children=[child for child, _ in units],
            conditions=[condition for _, condition in units],
            visits=(),
            within=self.within,
            measures=averaged(scores.measures),
            items={scale: averaged(items) for scale, items in scores.items.items()},
            results=[_usual([scores.results[i] for i, *_ in hers]) for hers in units.values() if by_result],
        )


def _usual(results: Sequence[str]) -> str:
    """The result that a child had more often than any other."""
    top = Counter(filter(None, results)).most_common(2)
    return top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else ""


def units_of(scores: Scores) -> Units | None:
    """None if every entry is another child's and none is a baseline, so that there is nothing to average."""
    visits = scores.visits or [1] * len(scores.children)
    if not scores.children or (len(set(scores.children)) == len(scores.children) and BASELINE not in visits):
        return None
    met: dict[str, dict[str, None]] = {child: {} for child in scores.children}  # in the order she met them
    for i in sorted(range(len(visits)), key=visits.__getitem__):
        if visits[i] != BASELINE:
            met[scores.children[i]][scores.conditions[i]] = None
    crossed = [child for child, hers in met.items() if len(hers) > 1]
    within = bool(crossed) and (scores.within or 2 * len(crossed) >= sum(map(bool, met.values())))
    played = {condition for hers in met.values() for condition in hers}
    entries: dict[tuple[str, str], dict[int, list[int]]] = {}
    for i, (child, condition, visit) in enumerate(
        zip(scores.children, scores.conditions, visits, strict=True)
    ):
        hers = list(met[child])[: None if within else 1]
        if not hers and condition and (condition in played or not played):  # she has only a baseline
            hers = [condition]
        for under in hers:
            if visit == BASELINE or under == condition:
                entries.setdefault((child, under), {}).setdefault(visit, []).append(i)
    notes = []
    if crossed and not within:
        notes.append(
            f"Unlike most children, these have several conditions, and only their first is analysed: "
            f"{some(crossed)}."
        )
    twice = [child for (child, _), hers in entries.items() if any(len(rows) > 1 for rows in hers.values())]
    if twice and scores.visits:
        notes.append(f"These children have a visit twice, and its mean is used: {some(twice)}.")
    return Units(entries, within, notes)
