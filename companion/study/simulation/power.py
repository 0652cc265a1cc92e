"""How many children and visits a study needs."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special, stats

from companion.study.simulation.regret import Runs, band

POWER = 0.8
MAX_GROUP = 2000
PAPER_GROUP = 13
_DRAWS = 2000
_EFFICIENCY = 3 / math.pi  # of Mann–Whitney against the t test, on normal data

# The paper's findings: U, the size of the other group against 13 neutral children, and the test's level.
_FINDINGS = {
    "help: one empathic group against neutral": (33, 13, 0.025),
    "engagement: both empathic groups against neutral": (108, 27, 0.05),
    "self_validation: both empathic groups against neutral": (106, 27, 0.05),
}


@dataclass(frozen=True)
class RatingNeed:
    """What it takes to find one of the paper's effects again."""

    finding: str
    superiority: float  # the chance that an empathic child rates higher than a neutral one
    alpha: float
    power_with_13: float
    children_per_group: int | None
    children: int | None  # in all three conditions


@dataclass(frozen=True)
class LearningNeed:
    """What it takes to show that a policy earns more reward than random choice."""

    policy: str
    visits: int
    gain: float  # in a child's mean reward
    interval: tuple[float, float]
    power_with_13: float
    children_per_group: int | None  # none if there may be no gain at all, or MAX_GROUP is too few


def _smallest(power: Callable[[int], float], most: int) -> int | None:
    sizes = range(4, most + 1)
    index = bisect.bisect_left(sizes, True, key=lambda n: power(n) >= POWER)
    return sizes[index] if index < len(sizes) else None


def rating_power(superiority: float, group: int, others: int, alpha: float, seed: int = 0) -> float:
    """The share of simulated studies, with normal ratings, in which Mann–Whitney finds the effect."""
    rng = np.random.default_rng([seed, group])
    shift = math.sqrt(2) * special.ndtri(superiority)
    neutral, empathic = rng.normal(size=(_DRAWS, group)), rng.normal(shift, size=(_DRAWS, others * group))
    return float((stats.mannwhitneyu(neutral, empathic, axis=1, method="asymptotic").pvalue < alpha).mean())


def _rating_need(finding: str, seed: int) -> RatingNeed:
    u, size, alpha = _FINDINGS[finding]
    superiority, others = 1 - u / (PAPER_GROUP * size), size // PAPER_GROUP

    def power(group: int) -> float:
        return rating_power(superiority, group, others, alpha, seed)

    group = _smallest(power, 64)
    return RatingNeed(finding, round(superiority, 3), alpha, power(PAPER_GROUP), group, group and 3 * group)


def rating_needs(seed: int) -> list[RatingNeed]:
    return [_rating_need(finding, seed) for finding in _FINDINGS]


def _learning_need(runs: dict[str, Runs], policy: str, visits: int, pulls: int) -> LearningNeed:
    ours, random = (runs[name].rewards[:, :, : visits * pulls].mean(axis=2) for name in (policy, "random"))
    spread = math.sqrt((ours.var(axis=1, ddof=1) + random.var(axis=1, ddof=1)).mean() / 2)
    gain, low, high = map(float, band((ours - random).mean(axis=1)))

    def power(group: int) -> float:
        return float(special.ndtr(gain / spread * math.sqrt(_EFFICIENCY * group / 2) - special.ndtri(0.975)))

    group = _smallest(power, MAX_GROUP) if low > 0 else None
    interval = (round(low, 4), round(high, 4))
    return LearningNeed(policy, visits, round(gain, 4), interval, round(power(PAPER_GROUP), 3), group)


def learning_needs(runs: dict[str, Runs], visits: int, pulls: int) -> list[LearningNeed]:
    """For a two-sided Mann–Whitney test at 0.05 on each child's mean reward, by the normal approximation."""
    counts = sorted({count for count in (1, 2, 3, 5, 10, 20, 50, visits) if count <= visits})
    return [_learning_need(runs, name, count, pulls) for name in runs if name != "random" for count in counts]
