"""The analysis laid out as the paper's results tables."""

from collections.abc import Iterable, Iterator

from companion.study import statistics as st
from companion.study.analysis import ALPHA, Analysis, Contrast, Finding
from companion.study.sheets import Sheet, figure, p_value


def _kruskal(test: st.Kruskal) -> list[str]:
    if test.p is None:
        return ["too few groups", "-"]
    return [f"H({test.df}) = {figure(test.H)}", p_value(test.p) + (" *" if test.p < ALPHA else "")]


def _tests(name: str, finding: Finding) -> Iterator[list[str]]:
    yield [name, "all conditions", *_kruskal(finding.kruskal), "", ""]
    pairs = [*(finding.contrasts or finding.pairs), *([finding.pooled] if finding.pooled else [])]
    for pair in pairs:
        star, level = "", "uncorrected"
        if isinstance(pair, Contrast):
            star = " *" if pair.significant else ""
            level = f"{pair.alpha:.3g}" + (", post hoc" if pair.post_hoc else "")
        statistic = f"U = {figure(pair.U, 1).removesuffix('.0')}"
        yield ["", f"{pair.a} vs {pair.b}", statistic, p_value(pair.p) + star, figure(pair.r), level]


def _groups(name: str, finding: Finding) -> Iterator[list[str]]:
    for i, (group, s) in enumerate(finding.groups.items()):
        quartiles = f"{figure(s.q1)} to {figure(s.q3)}"
        yield ["" if i else name, group, str(s.n), figure(s.median), quartiles, figure(s.mean), figure(s.sd)]


def _quality(name: str, finding: Finding) -> list[str]:
    ks = finding.normality
    normality = [figure(ks.D, 3), p_value(ks.p), p_value(ks.p_lilliefors)] if ks else ["-"] * 3
    return [name, *normality, figure(finding.cronbach_alpha), str(finding.missing)]


def _result(name: str, finding: Finding) -> Iterator[list[str]]:
    if effect := finding.result:
        medians = ", ".join(f"{end} {figure(s.median)} (n = {s.n})" for end, s in effect.groups.items())
        yield [name, *_kruskal(effect.kruskal), medians]


def result_sheets(analysis: Analysis, names: Iterable[str]) -> list[Sheet]:
    """The tables for the named measures and scales."""
    findings = [(name, analysis.measures.get(name) or analysis.scales[name]) for name in names]
    return [
        Sheet(
            "Effect of the condition",
            ["Measure", "Comparison", "Statistic", "p", "r", "Level"],
            [row for entry in findings for row in _tests(*entry)],
            "H: Kruskal-Wallis, at 0.05. U: Mann-Whitney, the first group's; r = z/sqrt(N) is negative when "
            "that group ranks lower. p is two-sided and uncorrected; * marks one under its level. Read a "
            "contrast as a follow-up to a significant H, and a post hoc test as exploratory.",
        ),
        Sheet(
            "Scores",
            ["Measure", "Condition", "n", "Median", "Quartiles", "Mean", "SD"],
            [row for entry in findings for row in _groups(*entry)],
        ),
        Sheet(
            "Effect of the game's result",
            ["Measure", "Statistic", "p", "Medians"],
            [row for entry in findings for row in _result(*entry)],
            "The result is not randomised, and the condition can change it.",
        ),
        Sheet(
            "Normality and reliability",
            ["Measure", "K-S D", "p", "p (Lilliefors)", "Cronbach's alpha", "Missing"],
            [_quality(*entry) for entry in findings],
            "Kolmogorov-Smirnov, over all conditions. Alpha needs the answers to each item.",
        ),
    ]
