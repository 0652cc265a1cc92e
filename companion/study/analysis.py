"""The analysis of Leite et al., for each measure."""

import itertools
from collections import Counter
from dataclasses import dataclass

from companion.study import statistics as st
from companion.study.scores import BASELINES, Column, Scores, by_group, in_order, item_mean

ALPHA = 0.05
POOLED = "all_empathic"


@dataclass(frozen=True)
class Contrast(st.Pair):
    """A test against the baseline, with the level at which it counts."""

    alpha: float
    significant: bool
    post_hoc: bool


@dataclass(frozen=True)
class ResultEffect:
    """Whether the measure depends on how the game ended."""

    kruskal: st.Kruskal
    groups: dict[str, st.Summary]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """All tests of one measure."""

    kruskal: st.Kruskal
    pairs: list[st.Pair]  # every two conditions
    contrasts: list[Contrast]  # each condition against the baseline, with Bonferroni's level
    pooled: Contrast | None
    groups: dict[str, st.Summary]
    normality: st.Normality | None
    result: ResultEffect | None
    cronbach_alpha: float | None
    missing: int


@dataclass(frozen=True, kw_only=True)
class Analysis:
    measures: dict[str, Finding]
    scales: dict[str, Finding]  # the means of numbered items that have no column of their own
    conditions: dict[str, int]
    simulated: bool


def _contrast(pair: st.Pair, alpha: float, post_hoc: bool = False) -> Contrast:
    return Contrast(**vars(pair), alpha=alpha, significant=pair.p < alpha, post_hoc=post_hoc)


def _summaries(groups: dict[str, list[float]]) -> dict[str, st.Summary]:
    return {name: st.summarise(values) for name, values in groups.items()}


def _finding(scores: Scores, name: str, column: Column) -> Finding:
    groups = by_group(scores.conditions, column)
    pairs = [st.mann_whitney(*a, *b) for a, b in itertools.combinations(groups.items(), 2)]
    baseline = next((group for group in groups if group.lower() in BASELINES), None)
    planned = [pair for pair in pairs if pair.a == baseline]
    level = ALPHA / max(len(set(scores.conditions)) - 1, 1)  # Bonferroni, counting empty groups too
    pooled = None
    if baseline and len(planned) > 1:
        label = POOLED if all("empath" in pair.b.lower() for pair in planned) else "all_others"
        others = [value for pair in planned for value in groups[pair.b]]
        pooled = _contrast(st.mann_whitney(baseline, groups[baseline], label, others), ALPHA, post_hoc=True)
    endings = by_group(scores.results, column) if scores.results else {}
    values = [value for group in groups.values() for value in group]
    return Finding(
        kruskal=st.kruskal_wallis(list(groups.values())),
        pairs=pairs,
        contrasts=[_contrast(pair, level) for pair in planned],
        pooled=pooled,
        groups=_summaries(groups),
        normality=st.kolmogorov_smirnov(values) if values else None,
        result=ResultEffect(st.kruskal_wallis(list(endings.values())), _summaries(endings))
        if len(endings) > 1
        else None,
        cronbach_alpha=st.cronbach_alpha(list(zip(*scores.items.get(name, {}).values(), strict=True))),
        missing=len(column) - len(values),
    )


def scale_means(scores: Scores) -> dict[str, Column]:
    """The item means of the scales that are not measures already."""
    return {
        scale: [item_mean(answers) for answers in zip(*items.values(), strict=True)]
        for scale, items in scores.items.items()
        if scale not in scores.measures
    }


def headline(scores: Scores) -> dict[str, Column]:
    """What a results table shows: scales, and measures that are no scale's item."""
    items = {item for scale in scores.items.values() for item in scale}
    return scale_means(scores) | {
        name: values for name, values in scores.measures.items() if name not in items
    }


def analyse(scores: Scores) -> Analysis:
    counts = Counter(scores.conditions)
    return Analysis(
        measures={name: _finding(scores, name, column) for name, column in scores.measures.items()},
        scales={name: _finding(scores, name, column) for name, column in scale_means(scores).items()},
        conditions={name: counts[name] for name in in_order(counts)},
        simulated=scores.simulated,
    )
