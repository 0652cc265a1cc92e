"""Each policy on classes of simulated children who come back for several visits."""

import math
from dataclasses import dataclass

import joblib
import numpy as np
from scipy import stats

from behaviour.policies.catalogue import create_checked
from behaviour.policies.simulation import Array, Population, draw_children
from buddy_types import PluginError
from buddy_types.registry import POLICIES, PartFactory

_BEFORE = (0.05, 0.35)  # the range of valence in which a strategy is used


@dataclass(frozen=True, kw_only=True)
class Design:
    population: Population
    classes: int  # independent repeats, each with a shared taste of its own
    children: int  # in a class
    visits: int
    pulls: int  # rewarded strategies in a visit
    seed: int


@dataclass(frozen=True)
class Runs:
    """One policy's regrets and rewards, shaped (classes, children, visits × pulls)."""

    regrets: Array
    rewards: Array


@dataclass(frozen=True)
class Curve:
    """A child's cumulative regret after each strategy, with its 95% interval."""

    mean: list[float]
    low: list[float]
    high: list[float]


@dataclass(frozen=True)
class Regret:
    regret: float  # of a child, over all visits
    interval: tuple[float, float]
    first_visit: float
    saved: tuple[float, float]  # the interval of random's regret minus this one, on the same children
    curve: Curve


def _run_class(design: Design, number: int, name: str, factory: PartFactory) -> Array:
    """One policy's regrets and rewards in one class. All policies meet the same children and luck."""
    rng = np.random.default_rng([design.seed, number])
    children = draw_children(design.population, design.children, rng)
    shape = (design.visits, design.children, design.pulls)
    setbacks = rng.random(shape) < design.population.setbacks
    befores, lucks = rng.uniform(*_BEFORE, shape), rng.normal(size=shape)
    seeds = {policy: int(rng.integers(2**32)) for policy in POLICIES}
    policy = create_checked(name, seeds[name], factory=factory)
    table = np.empty((2, design.children, design.visits * design.pulls))
    for at in np.ndindex(shape):  # everyone has a first visit before anyone has a second
        visit, i, pull = at
        context, before = "setback" if setbacks[at] else "behind", float(befores[at])
        strategy = policy.choose(str(i), context)
        reward = children[i].reward(context, strategy, before, float(lucks[at]))
        policy.update(str(i), context, strategy, reward, before)
        table[:, i, visit * design.pulls + pull] = children[i].regret(context, strategy), reward
    return table


def run_policies(design: Design, jobs: int = 1, factory: PartFactory | None = None) -> dict[str, Runs]:
    """Every registered policy on the same classes. A plug-in that fails is named, and left out."""
    runs, factory = {}, factory or PartFactory()
    for name in POLICIES:
        work = (joblib.delayed(_run_class)(design, n, name, factory) for n in range(design.classes))
        try:
            results = np.array(joblib.Parallel(n_jobs=jobs)(work))
            runs[name] = Runs(results[:, 0], results[:, 1])
        except PluginError as error:
            factory.warn(f"{error}. It is left out")
    return runs


def band(by_class: Array) -> tuple[Array, Array, Array]:
    """The mean and its 95% interval, over classes since the children of a class are not independent."""
    mean, count = by_class.mean(axis=0), len(by_class)
    margin = stats.t.ppf(0.975, count - 1) * by_class.std(axis=0, ddof=1) / math.sqrt(count)
    return mean, mean - margin, mean + margin


def regrets(runs: dict[str, Runs], pulls: int) -> dict[str, Regret]:
    totals = {name: run.regrets.cumsum(axis=2).mean(axis=1) for name, run in runs.items()}
    found = {}
    for name, total in totals.items():
        curve = Curve(*(line.round(5).tolist() for line in band(total)))
        _, low, high = (round(float(line[-1]), 5) for line in band(totals["random"] - total))
        interval = (curve.low[-1], curve.high[-1])
        found[name] = Regret(curve.mean[-1], interval, curve.mean[pulls - 1], (low, high), curve)
    return found
