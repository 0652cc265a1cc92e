"""The analysis laid out as the paper's results tables."""

from collections.abc import Iterator, Sequence

from buddy_types.terminal import some
from companion.study import statistics as st
from companion.study.analysis import ALPHA, Contrast, Finding, RepeatedFinding, SignedContrast
from companion.study.schedule import BASELINE
from companion.study.sheets import Sheet, figure, p_value
from companion.study.wording import words

Named = Sequence[tuple[str, Finding]]  # each with its measure in words

_BETWEEN = (
    "H: Kruskal-Wallis, at 0.05. U: Mann-Whitney, the first group's; r = z/sqrt(N) is negative when "
    "that group ranks lower. p is two-sided and uncorrected; * marks one under its level. Read a "
    "contrast as a follow-up to a significant H, and a post hoc test as exploratory."
)
_WITHIN = (
    "Each child met several conditions. Q: Friedman over conditions, at 0.05, on the n children who met all. "
    "W: Wilcoxon's signed ranks, on those who met both; r = z/sqrt(n) is negative when the first is lower. "
    "p is two-sided and uncorrected; * marks one under its level. Read a post hoc test as exploratory."
)


def starred(p: float) -> str:
    return p_value(p) + " *" * (p < ALPHA)


def _kruskal(test: st.Kruskal) -> list[str]:
    if test.p is None:
        return ["too few groups", "-"]
    return [f"H({test.df}) = {figure(test.H)}", starred(test.p)]


def _overall(finding: Finding) -> list[str]:
    if not (isinstance(finding, RepeatedFinding) and (test := finding.friedman_conditions)):
        return _kruskal(finding.kruskal)
    if test.p is None:
        return ["too few children", "-"]
    return [f"Q({test.df}) = {figure(test.Q)}, n = {test.n}", starred(test.p)]


def _statistic(pair: st.Pair) -> str:
    if isinstance(pair, st.SignedRanks | SignedContrast):
        return f"W = {figure(pair.W, 1).removesuffix('.0')}, n = {pair.n}"
    return f"U = {figure(pair.U, 1).removesuffix('.0')}"


def _tests(name: str, finding: Finding) -> Iterator[list[str]]:
    yield [name, "All conditions", *_overall(finding), "", ""]
    pairs = [*(finding.contrasts or finding.pairs), *([finding.pooled] if finding.pooled else [])]
    for pair in pairs:
        star, level = "", "uncorrected"
        if isinstance(pair, Contrast):
            star = " *" if pair.significant else ""
            level = f"{pair.alpha:.3g}" + (", post hoc" if pair.post_hoc else "")
        comparison = f"{words(pair.a)} vs {words(pair.b)}"
        yield ["", comparison, _statistic(pair), p_value(pair.p) + star, figure(pair.r), level]


def _groups(name: str, finding: Finding) -> Iterator[list[str]]:
    for i, (group, s) in enumerate(finding.groups.items()):
        quartiles = f"{figure(s.q1)} to {figure(s.q3)}"
        yield [
            "" if i else name,
            words(group),
            str(s.n),
            figure(s.median),
            quartiles,
            figure(s.mean),
            figure(s.sd),
        ]


def _quality(name: str, finding: Finding) -> list[str]:
    ks = finding.normality
    normality = [figure(ks.D, 3), p_value(ks.p), p_value(ks.p_lilliefors)] if ks else ["-"] * 3
    return [name, *normality, figure(finding.cronbach_alpha), str(finding.missing)]


def _result(name: str, finding: Finding) -> Iterator[list[str]]:
    if effect := finding.result:
        medians = ", ".join(f"{end} {figure(s.median)} (n = {s.n})" for end, s in effect.groups.items())
        yield [name, *_kruskal(effect.kruskal), medians]


def _left_out(findings: Named) -> str:
    tests = [f.friedman_conditions for _, f in findings if isinstance(f, RepeatedFinding) and f.groups]
    children = [child for test in tests if test for child in test.left_out]
    return f" Left out of Q for at least one measure: {some(children)}." if children else ""


def condition_sheets(findings: Named, within: bool) -> list[Sheet]:
    """The tests between conditions, and the scores that they compare."""
    courses = [c for _, f in findings if isinstance(f, RepeatedFinding) for c in f.over_visits.values()]
    visits = {at.visit for course in courses for at in course.visits}
    counted = "the visits after the baseline" if BASELINE in visits else "all her visits"
    repeated = any(isinstance(finding, RepeatedFinding) for _, finding in findings)
    unit = f"Each child counts once, with her mean over {counted}. " * repeated
    return [
        Sheet(
            "Effect of the condition",
            ["Measure", "Comparison", "Statistic", "p", "r", "Level"],
            [row for entry in findings for row in _tests(*entry)],
            unit + (_WITHIN + _left_out(findings) if within else _BETWEEN),
        ),
        Sheet(
            "Scores",
            ["Measure", "Condition", "n", "Median", "Quartiles", "Mean", "SD"],
            [row for entry in findings for row in _groups(*entry)],
            "Of the children's means; n is the number of children." * repeated,
        ),
    ]


def quality_sheets(findings: Named) -> list[Sheet]:
    """What else may explain a score, and how well it behaves."""
    repeated = any(isinstance(finding, RepeatedFinding) for _, finding in findings)
    return [
        Sheet(
            "Effect of the game's result",
            ["Measure", "Statistic", "p", "Medians"],
            [row for entry in findings for row in _result(*entry)],
            "The result is not randomised, and the condition can change it."
            + " A child counts under the result that she had most often, if there is one." * repeated,
        ),
        Sheet(
            "Normality and reliability",
            ["Measure", "K-S D", "p", "p (Lilliefors)", "Cronbach's alpha", "Missing"],
            [_quality(*entry) for entry in findings],
            "Kolmogorov-Smirnov, over all conditions. Alpha needs the answers to each item."
            + " Both are of the children's means." * repeated,
        ),
    ]
