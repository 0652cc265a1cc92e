"""The analysis of Leite et al. for each measure, with the child as the unit, and its course over visits."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.study import statistics as st
from companion.study.mixed_model import Mixed, fit_mixed, unavailable
from companion.study.over_visits import OverVisits, over_visits
from companion.study.scores import BASELINES, Column, Scores, by_group, in_order, item_mean
from companion.study.units import Units, mean_of, units_of

ALPHA = 0.05
POOLED = "all_empathic"
MAX_MODELLED = 5000  # children times measures; the mixed models then take about half a minute
MAX_VISITS = 101  # the most that a study can have, with its baseline


@dataclass(frozen=True)
class Contrast(st.Pair):
    """A test against the baseline, with the level at which it counts."""

    alpha: float
    significant: bool
    post_hoc: bool


@dataclass(frozen=True)
class SignedContrast(Contrast):
    W: float


@dataclass(frozen=True)
class ResultEffect:
    """Whether the measure depends on how the game ended."""

    kruskal: st.Kruskal
    groups: dict[str, st.Summary]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """All tests of one measure, on one value for each child."""

    kruskal: st.Kruskal
    pairs: list[st.Pair]  # every two conditions
    contrasts: list[Contrast]  # each condition against the baseline, with Bonferroni's level
    pooled: Contrast | None
    groups: dict[str, st.Summary]
    normality: st.Normality | None
    result: ResultEffect | None
    cronbach_alpha: float | None
    missing: int


@dataclass(frozen=True)
class AcrossConditions(st.Friedman):
    """Friedman's test of the n children who have a mean in every condition."""

    n: int
    left_out: list[str]


@dataclass(frozen=True, kw_only=True)
class RepeatedFinding(Finding):
    """The same on each child's mean, with the tests that use her visits."""

    friedman: dict[str, st.Friedman]  # over visits, by condition
    over_visits: dict[str, OverVisits]
    friedman_conditions: AcrossConditions | None  # within children, in place of `kruskal`
    mixed: Mixed | None


@dataclass(frozen=True, kw_only=True)
class Analysis:
    measures: dict[str, Finding]
    scales: dict[str, Finding]  # the means of numbered items that have no column of their own
    conditions: dict[str, int]  # the children in each
    simulated: bool


@dataclass(frozen=True, kw_only=True)
class RepeatedAnalysis(Analysis):
    design: str  # between or within
    visit_names: dict[int, str]
    notes: list[str]


def _contrast(pair: st.Pair, alpha: float, post_hoc: bool = False) -> Contrast:
    kind = SignedContrast if isinstance(pair, st.SignedRanks) else Contrast
    return kind(**vars(pair), alpha=alpha, significant=pair.p < alpha, post_hoc=post_hoc)


def _summaries(groups: dict[str, list[float]]) -> dict[str, st.Summary]:
    return {name: st.summarise(values) for name, values in groups.items()}


def _between(groups: dict[str, list[float]], a: str, b: str, others: Sequence[str]) -> st.Pair | None:
    """Condition a against the others together, which are called b."""
    return st.mann_whitney(a, groups[a], b, [value for other in others for value in groups[other]])


def _within(children: dict[str, dict[str, float]], a: str, b: str, others: Sequence[str]) -> st.Pair | None:
    """The same, of the children who met a and any of the others."""
    both = [
        (hers[a], mean)
        for hers in children.values()
        if a in hers and (mean := mean_of([hers.get(other) for other in others])) is not None
    ]
    return st.wilcoxon(a, b, both) if both else None


def _by_child(scores: Scores, column: Column) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {child: {} for child in scores.children}
    for child, condition, value in zip(scores.children, scores.conditions, column, strict=True):
        if value is not None:
            found[child][condition] = value
    return found


def _finding(scores: Scores, name: str, each_child: Scores) -> Finding:
    """`scores` has an entry for each child in each of her conditions, and `each_child` just one."""
    column = scores.measures[name]
    groups = by_group(scores.conditions, column)
    compare = partial(_within, _by_child(scores, column)) if scores.within else partial(_between, groups)
    pairs = [p for a, b in itertools.combinations(groups, 2) if (p := compare(a, b, [b]))]
    baseline = next((group for group in groups if group.lower() in BASELINES), None)
    planned = [pair for pair in pairs if pair.a == baseline]
    level = ALPHA / max(len(set(scores.conditions)) - 1, 1)  # Bonferroni, counting empty groups too
    pooled = None
    if baseline and len(planned) > 1:
        label = POOLED if all("empath" in pair.b.lower() for pair in planned) else "all_others"
        pooled = compare(baseline, label, [pair.b for pair in planned])
    endings = by_group(scores.results, column) if scores.results else {}
    values = [value for value in each_child.measures[name] if value is not None]
    return Finding(
        kruskal=st.Kruskal(None, max(len(groups) - 1, 0), None)
        if scores.within
        else st.kruskal_wallis(list(groups.values())),
        pairs=pairs,
        contrasts=[_contrast(pair, level) for pair in planned],
        pooled=_contrast(pooled, ALPHA, post_hoc=True) if pooled else None,
        groups=_summaries(groups),
        normality=st.kolmogorov_smirnov(values) if values else None,
        result=ResultEffect(st.kruskal_wallis(list(endings.values())), _summaries(endings))
        if len(endings) > 1
        else None,
        cronbach_alpha=st.cronbach_alpha(list(zip(*each_child.items.get(name, {}).values(), strict=True))),
        missing=len(each_child.conditions) - len(values),
    )


def _across_conditions(means: Scores, name: str) -> AcrossConditions:
    conditions = by_group(means.conditions, means.measures[name])
    children = _by_child(means, means.measures[name])
    rows = {
        child: [hers[c] for c in conditions]
        for child, hers in children.items()
        if hers and len(hers) == len(conditions)
    }
    test = st.friedman([*rows.values()], len(conditions))
    return AcrossConditions(**vars(test), n=len(rows), left_out=[c for c in children if c not in rows])


def _repeated(scores: Scores, units: Units, modelled: Sequence[str]) -> dict[str, Finding]:
    means, each_child = units.means(scores), units.means(scores, by_condition=False)
    findings: dict[str, Finding] = {}
    for name, column in scores.measures.items():
        observations = units.observations(column)
        courses = {
            condition: over_visits(
                units.children_in(condition), (o for o in observations if o.condition == condition)
            )
            for condition in units.conditions
        }
        findings[name] = RepeatedFinding(
            **vars(_finding(means, name, each_child)),
            friedman={condition: test for condition, (test, _) in courses.items()},
            over_visits={condition: course for condition, (_, course) in courses.items()},
            friedman_conditions=_across_conditions(means, name) if units.within else None,
            mixed=fit_mixed(observations, units.within) if name in modelled else None,
        )
    return findings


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


def _why_no_model(scores: Scores) -> str:
    if len(set(scores.children)) * len(headline(scores)) > MAX_MODELLED:
        return (
            f"No mixed model: children times measures is over the limit of {MAX_MODELLED}. "
            "Choose fewer with --measures."
        )
    if len(set(scores.visits)) > MAX_VISITS:
        return f"No mixed model: the visits are over the limit of {MAX_VISITS}."
    return unavailable()


def analyse(scores: Scores) -> Analysis:
    scales, units = scale_means(scores), units_of(scores)
    every = dataclasses.replace(scores, measures=scores.measures | scales, within=False)
    if units:
        no_model = _why_no_model(scores)
        findings = _repeated(every, units, [] if no_model else list(headline(scores)))
    else:
        findings = {name: _finding(every, name, every) for name in every.measures}
    counts = Counter([condition for _, condition in units.entries] if units else scores.conditions)
    found = Analysis(
        measures={name: findings[name] for name in scores.measures},
        scales={name: findings[name] for name in scales},
        conditions={name: counts[name] for name in in_order(counts)},
        simulated=scores.simulated,
    )
    if not units:
        return found
    return RepeatedAnalysis(
        **vars(found),
        design="within" if units.within else "between",
        visit_names=scores.visit_names,
        notes=[*units.notes, *filter(None, [no_model])],
    )
