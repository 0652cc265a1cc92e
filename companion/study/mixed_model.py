"""A linear mixed model of condition by visit, fitted by statsmodels."""

import importlib
import itertools
import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from companion.study.cluster_robust import Array, Cluster, FTest, Interval, RobustTests, needs_no_single_child
from companion.study.schedule import BASELINE
from companion.study.scores import in_order
from companion.study.units import Observation

_NO_VARIANCE, _NO_RESIDUAL = 1e-4, 1e-5  # as shares of the measure's own variance


@dataclass(frozen=True)
class Estimate(Interval):
    """Condition b minus condition a. With no `a`, it is b's own change from one visit to the next."""

    term: str
    a: str | None
    b: str


@dataclass(frozen=True, kw_only=True)
class Mixed:
    """A model that could not be fitted has no terms, and its notes say why."""

    terms: dict[str, FTest | None] = field(default_factory=dict)  # condition, visit and condition_by_visit
    estimates: list[Estimate] = field(default_factory=list)
    sd: dict[str, float] = field(default_factory=dict)  # of the children's level and slope, and the residual
    children: int
    observations: int
    baseline: str | None = None  # "covariate", or "visit" where only one visit follows it
    converged: bool = False
    notes: list[str] = field(default_factory=list)


def unavailable() -> str:
    """Why no mixed model can be fitted on this machine, or nothing."""
    try:
        with warnings.catch_warnings():  # the import changes the filters
            importlib.import_module("statsmodels.regression.mixed_linear_model")
    except ImportError as error:
        return f"No mixed model: it needs statsmodels ({error}): pip install 'chess-buddy[statistics]'"
    return ""


@dataclass(frozen=True)
class _Rows:
    """The model's rows. Values and time are in units of their own deviation, which helps the optimiser."""

    children: list[NDArray[np.intp]]  # each one's rows
    conditions: list[str]
    in_condition: Array
    values: Array
    time: Array  # zero midway through the visits after the baseline
    covariates: Array
    value_unit: float
    time_unit: float


def _deviation(values: Array) -> float:
    width = np.ptp(values)  # the square of a tiny value would be lost
    return float(width * (values / width).std())


def _rows(observations: Sequence[Observation], baselines: dict[str, float]) -> _Rows:
    who, under, visits, values = (np.array(column) for column in zip(*observations, strict=True))
    _, numbers = np.unique(who, return_inverse=True)
    conditions = in_order(o.condition for o in observations)
    value_unit, time_unit = _deviation(values), float(visits.std()) or 1.0
    covariates = np.empty((len(who), 0))
    if baselines:
        # A baseline precedes the condition, so putting the mean for a missing one favours no condition.
        known = np.array(list(baselines.values()))
        before = np.array([baselines.get(child, known.mean()) for child in who])
        covariates = ((before - known.mean()) / _deviation(known))[:, None]
    return _Rows(
        children=[np.flatnonzero(numbers == number) for number in range(numbers.max() + 1)],
        conditions=conditions,
        in_condition=(under[:, None] == np.array(conditions)).astype(float),
        values=(values - values.mean()) / value_unit,
        time=(visits - np.unique(visits[visits != BASELINE]).mean()) / time_unit,
        covariates=covariates,
        value_unit=value_unit,
        time_unit=time_unit,
    )


def _designs(rows: _Rows) -> Iterator[tuple[int, Array]]:
    """The number of slopes and the design, from the fullest. Each has a level for every condition."""
    time = rows.time[:, None]
    for slopes in (rows.in_condition * time, time, time[:, :0]):
        for covariates in (rows.covariates, rows.covariates[:, :0]):
            yield slopes.shape[1], np.hstack([rows.in_condition, slopes, covariates])


def _fit(rows: _Rows, design: Array, random: Array) -> tuple[Array, float] | None:
    """The covariance of the random effects and the residual variance, by REML, if it converges."""
    from statsmodels.regression.mixed_linear_model import MixedLM

    groups = np.empty(len(design), dtype=int)
    for number, hers in enumerate(rows.children):
        groups[hers] = number
    for method, steps in (("bfgs", 100), ("powell", 10)):  # the first stalls where a variance is near zero
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")  # what they warn of is read from the result, and reported
            try:
                fit = MixedLM(rows.values, design, groups, random).fit(
                    reml=True, method=method, maxiter=steps
                )
            except (np.linalg.LinAlgError, ValueError):
                continue
        if fit.converged and np.isfinite(fit.llf) and fit.scale > _NO_RESIDUAL * (1 + np.trace(fit.cov_re)):
            return np.asarray(fit.cov_re), float(fit.scale)
    return None


def _contrasts(
    rows: _Rows, slopes: int, tests: RobustTests
) -> tuple[dict[str, FTest | None], list[Estimate]]:
    k, effect = len(rows.conditions), np.eye(len(tests.effects))
    level, slope = effect[:k], effect[k : k + slopes]
    per_visit = rows.value_unit / rows.time_unit
    pairs = list(itertools.combinations(enumerate(rows.conditions), 2))
    terms = {"condition": tests.joint(level[1:] - level[0])}
    wanted: list[tuple[str, str | None, str, Array, float]] = [
        ("condition", a, b, level[j] - level[i], rows.value_unit) for (i, a), (j, b) in pairs
    ]
    if slopes:
        terms["visit"] = tests.joint(slope.mean(axis=0, keepdims=True))
    if slopes == k:
        terms["condition_by_visit"] = tests.joint(slope[1:] - slope[0])
        wanted += [("visit", None, b, slope[j], per_visit) for j, b in enumerate(rows.conditions)]
        wanted += [("condition_by_visit", a, b, slope[j] - slope[i], per_visit) for (i, a), (j, b) in pairs]
    return terms, [
        Estimate(**vars(interval), term=term, a=a, b=b)
        for term, a, b, contrast, scale in wanted
        if (interval := tests.interval(contrast, scale))
    ]


def _model(rows: _Rows, slopes: int, design: Array, baseline: str | None) -> Mixed:
    notes = []
    if (visits := len(set(rows.time))) > 1 and slopes < len(rows.conditions):
        left_out = "condition by visit" if slopes else "visit"
        notes.append(f"These data cannot tell the effect of {left_out} from the others, so it is left out.")
    random, sloped = np.column_stack([np.ones(len(design)), rows.time]), slopes and visits > 2
    if not (fit := _fit(rows, design, random) if sloped else None):
        random = random[:, :1]
        if (fit := _fit(rows, design, random)) and sloped:
            notes.append("It did not converge with a slope for each child, so each has only her own level.")
    between, residual = fit or (np.zeros((1, 1)), 1.0)
    tests = RobustTests(
        [
            Cluster(
                design[hers],
                rows.values[hers],
                random[hers] @ between @ random[hers].T + residual * np.eye(len(hers)),
            )
            for hers in rows.children
        ],
        float(max(len(rows.children) - len(rows.conditions), 1)) if fit else None,
    )
    terms, estimates = _contrasts(rows, slopes, tests)
    sd = {}
    if fit:
        units = {"level": rows.value_unit, "slope": rows.value_unit / rows.time_unit}
        for (name, unit), variance in zip(units.items(), np.diag(between), strict=False):
            sd[name] = math.sqrt(max(variance, 0.0)) * unit
        if np.linalg.eigvalsh(between).min() < _NO_VARIANCE:
            same = (
                "slopes differ no more than their levels explain" if "slope" in sd else "levels do not differ"
            )
            notes.append(f"The fit is singular, as the children's {same}. The tests allow for that.")
        sd["residual"] = math.sqrt(residual) * rows.value_unit
    else:
        notes.append("It did not converge, so the estimates are by least squares, with the same tests.")
    if None in terms.values():
        notes.append("Too few children vary for some of its tests.")
    return Mixed(
        terms=terms,
        estimates=estimates,
        sd=sd,
        children=len(rows.children),
        observations=len(design),
        baseline=baseline,
        converged=bool(fit),
        notes=notes,
    )


def fit_mixed(observations: Sequence[Observation], within: bool = False) -> Mixed | None:
    """The model of one measure, or None if no child has two values of it.

    Within children, each child is her own control, so a baseline is not used.
    """
    used = [o for o in observations if o.visit != BASELINE]
    children = {o.child for o in used}
    baselines = {o.child: o.value for o in observations if o.visit == BASELINE and o.child in children}
    role = None
    if baselines and not within and len({o.visit for o in used}) == 1:
        used, role = [o for o in observations if o.child in children], "visit"
    if within or role or len(set(baselines.values())) < 2:
        baselines = {}
    if len(used) == len(children):
        return None
    if len({o.condition for o in used}) < 2:
        why = "only one condition has values"
    elif len({(o.child, o.value) for o in used}) == len(children):
        why = "no child's value ever changes"
    else:
        rows = _rows(used, baselines)
        for slopes, design in _designs(rows):
            if needs_no_single_child([design[hers] for hers in rows.children]):
                adjusted = design.shape[1] > len(rows.conditions) + slopes
                return _model(rows, slopes, design, "covariate" if adjusted else role)
        why = "each condition needs at least two children"
    return Mixed(children=len(children), observations=len(used), notes=[f"Not fitted: {why}."])
