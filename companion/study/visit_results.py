"""The analysis over visits, laid out as tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from buddy_types.terminal import some
from companion.study.analysis import RepeatedFinding
from companion.study.cluster_robust import FTest
from companion.study.mixed_model import Estimate, Mixed
from companion.study.results import Named, starred
from companion.study.sheets import Sheet, figure, p_value
from companion.study.wording import visit_words, words

TERMS = {"condition": "Condition", "visit": "Visit", "condition_by_visit": "Condition by visit"}
_MOST_COLUMNS = 12  # of visits; the plots and the JSON have them all
_BASELINE = {
    "covariate": "Adjusted for each child's baseline",
    "visit": "With one visit after the baseline, the conditions are compared there, and in their change",
}


def _repeated(findings: Named) -> list[tuple[str, RepeatedFinding]]:
    return [(name, finding) for name, finding in findings if isinstance(finding, RepeatedFinding)]


def _models(findings: Named) -> list[tuple[str, Mixed]]:
    return [(name, finding.mixed) for name, finding in _repeated(findings) if finding.mixed]


def visits_sheet(findings: Named, names: Mapping[int, str]) -> Sheet:
    """Each condition's means at each visit, with Friedman's test."""
    courses = [
        (name, condition, course, finding.friedman[condition])
        for name, finding in _repeated(findings)
        for condition, course in finding.over_visits.items()
        if len(course.visits) > 1 or not finding.groups
    ]
    visits = sorted({at.visit for _, _, course, _ in courses for at in course.visits})
    visits = visits if len(visits) <= _MOST_COLUMNS else [*visits[: _MOST_COLUMNS - 1], visits[-1]]
    rows, left_out, last = [], list[str](), None
    for name, condition, course, test in courses:
        means = {at.visit: figure(at.mean) for at in course.visits}
        tested = ["-", "-"] if test.p is None else [f"Q({test.df}) = {figure(test.Q)}", starred(test.p)]
        used = f"{course.complete} of {course.complete + len(course.left_out)}"
        rows.append(
            [name * (name != last), words(condition), *(means.get(v, "") for v in visits), used, *tested]
        )
        left_out, last = left_out + course.left_out * bool(course.complete), name
    return Sheet(
        "Over the visits",
        ["Measure", "Condition", *(visit_words(v, names) for v in visits), "Children", "Friedman", "p"],
        rows,
        "The mean of all who have a value at each visit. Friedman's test asks whether the visits differ, and "
        "uses only the children who have a value at every one."
        + (f" Left out of it for at least one measure: {some(sorted(left_out))}." if left_out else ""),
    )


def _f_test(test: FTest | None) -> list[str]:
    if test is None:
        return ["-", "-"]
    return [f"F({test.df1}, {figure(test.df2, 1)}) = {figure(test.F)}", starred(test.p)]


def mixed_sheet(findings: Named) -> Sheet:
    models = _models(findings)
    remarks: defaultdict[str, list[str]] = defaultdict(list)
    for name, model in models:
        for remark in [*filter(None, [_BASELINE.get(model.baseline or "")]), *model.notes]:
            remarks[remark.removesuffix(".")].append(name)
    rows = [
        [
            name * (i == 0),
            f"{model.children} ({model.observations})" * (i == 0),
            TERMS.get(term, "Not fitted"),
            *_f_test(test),
        ]
        for name, model in models
        for i, (term, test) in enumerate((model.terms or {"": None}).items())
    ]
    return Sheet(
        "Mixed model of condition by visit",
        ["Measure", "Children (values)", "Effect", "Statistic", "p"],
        rows,
        "It uses every visit that has a value, and gives her a level and, with three visits or more, a "
        "slope of her own. Condition: whether the conditions differ midway. Visit: whether there is a "
        "straight trend. Condition by visit: whether their trends differ. The tests allow for few children."
        + "".join(
            f"\n{'; '.join(names)}: {remark[0].lower()}{remark[1:]}." for remark, names in remarks.items()
        ),
    )


def _estimate(one: Estimate) -> Iterator[str]:
    what = "Level" if one.term == "condition" else "Change a visit"
    yield f"{what}: {words(one.b)}" + (f" minus {words(one.a)}" if one.a else "")
    digits = 3 if one.se < 0.05 else 2
    yield from (figure(one.estimate, digits), f"{figure(one.low, digits)} to {figure(one.high, digits)}")
    yield p_value(one.p)


def estimates_sheet(findings: Named) -> Sheet:
    return Sheet(
        "The mixed model's estimates",
        ["Measure", "Of", "Estimate", "95% interval", "p"],
        [
            [name * (i == 0), *_estimate(one)]
            for name, model in _models(findings)
            for i, one in enumerate(model.estimates)
        ],
        "In the measure's own units, and not corrected for their number.",
    )
