"""A hierarchical Gaussian model of rewards, which learns its own variances.

    reward = features · (shared effects + this child's effects) + noise

Both kinds of effect are sums of components, such as a taste for each strategy. Each component has a
variance, fitted by MacKay's fixed-point updates of the marginal likelihood. A component that the rewards
do not bear out shrinks away, so the model pools only what children really share.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from behaviour.policies.policy import CONTEXTS
from buddy_types import STRATEGIES

Array = NDArray[np.float64]

_USUAL_BEFORE, _BEFORE_UNIT = 0.25, 0.15


class _Design:
    """The features: a cell for each context and strategy, a slope on `before` for each context, a curve."""

    def __init__(self, arms: int) -> None:
        self.arms, self.cells = arms, len(CONTEXTS) * arms
        self.size = size = self.cells + len(CONTEXTS) + 1
        cells, slopes = range(self.cells), range(self.cells, size - 1)

        def component(*groups: Sequence[int]) -> Array:
            """The covariance of one independent effect for each group of features."""
            loadings: Array = np.array([[float(i in group) for i in range(size)] for group in groups])
            return loadings.T @ loadings

        level, recovery, curve = component(cells), component(slopes), component([size - 1])
        context = component(*(cells[i : i + arms] for i in cells[::arms]))
        taste = component(*(cells[arm::arms] for arm in range(arms)))
        taste_in_context = component(*([i] for i in cells))
        recovery_in_context = component(*([i] for i in slopes))
        # The components, and a first guess at the variance of each, as a share of that of all rewards.
        self.shared = np.array(
            [level, context, taste, taste_in_context, recovery, recovery_in_context, curve]
        )
        self.shared_guess = np.array([4.0, 0.3, 0.2, 0.05, 0.5, 0.05, 0.02])
        self.own = np.array([level, context, taste, taste_in_context, recovery])
        self.own_guess = np.array([0.1, 0.02, 0.25, 0.04, 0.02])
        self.odd_taste = taste + 0.25 * taste_in_context

    def features(self, contexts: NDArray[np.intp], arms: NDArray[np.intp], before: Array) -> Array:
        """One row for each pull."""
        x, each = (before - _USUAL_BEFORE) / _BEFORE_UNIT, np.arange(len(arms))
        rows = np.zeros((len(arms), self.size))
        rows[each, contexts * self.arms + arms], rows[each, self.cells + contexts], rows[:, -1] = (
            1.0,
            x,
            x * x,
        )
        return rows


_NOISE = 0.4
# A mixture prior for outliers: the extra variance of a child's own taste, and each level's probability.
_OUTLIER, _OUTLIER_CHANCE = np.array([0.0, 0.7, 4.0]), np.array([0.94, 0.05, 0.01])
_SHARED_GUESS_WEIGHT, _OWN_GUESS_WEIGHT = 1.0, 2.0  # in observed effects
_SPREAD_GUESS = 0.15**2  # of rewards, until some are seen
_ROUNDS = 8  # of the fixed-point update, in one fit
_GROWTH = 1.1  # in the number of rewards, after which the variances are fitted again


@dataclass(frozen=True)
class Belief:
    """What each strategy is expected to earn with one child."""

    mean: Array
    covariance: Array
    noise: float  # the variance of one reward about its expectation
    doubt: Array  # the standard error of each strategy's plain mean in this context, over all children


class Hierarchy:
    """Keeps only each child's sums of squares, so its cost does not grow with their number of pulls."""

    def __init__(self, strategies: tuple[str, ...] = STRATEGIES) -> None:
        self._strategies, self._design = strategies, _Design(len(strategies))
        size = self._design.size
        self._rows: dict[str, int] = {}
        self._sums = np.zeros((0, size + 1, size + 1))  # of [features, reward] times itself
        self._unsummed: list[tuple[int, int, int, float, float]] = []
        self._count = self._fitted_at = 0
        self._cell_counts = np.zeros(self._design.cells)
        self._shared_variances, self._own_variances = (
            self._design.shared_guess * _SPREAD_GUESS,
            self._design.own_guess * _SPREAD_GUESS,
        )
        self._spread, self._noise = _SPREAD_GUESS, _NOISE * _SPREAD_GUESS
        # Each child's evidence on the shared effects, in information form, own effects marginalised out.
        self._precisions, self._information = np.zeros((0, size, size)), np.zeros((0, size))
        self._combine()

    def add(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        """Take one reward. The work waits for the next `belief`, so a long history loads at once."""
        row = self._rows.setdefault(child, len(self._rows))
        self._unsummed.append(
            (row, CONTEXTS.index(context), self._strategies.index(strategy), before, reward)
        )

    def belief(self, child: str, context: str) -> Belief:
        """The posterior for this child and context, all strategies at the same `before`."""
        self._catch_up()
        size = self._design.size
        row, eye = self._rows.get(child), np.eye(size)
        sums = np.zeros((size, size + 1)) if row is None else self._sums[row, :size]
        squares, products = sums[:, :size], sums[:, size]
        # One posterior for each kind of child, weighted by how well that kind explains the rewards.
        owns = self._own + self._spread * _OUTLIER[:, None, None] * self._design.odd_taste
        systems = self._noise * eye + squares @ owns
        gains = owns @ np.linalg.inv(systems)
        surprise = products - squares @ self._mean
        fits = (surprise @ gains @ surprise / self._noise - np.linalg.slogdet(systems)[1]) / 2
        weights = _OUTLIER_CHANCE * np.exp(fits - fits.max())
        weights /= weights.sum()
        inherited = eye - gains @ squares
        means = self._mean + gains @ surprise
        covariances = inherited @ (owns + self._covariance @ inherited.transpose(0, 2, 1))
        mean = weights @ means
        covariance = np.tensordot(weights, covariances, 1) + (means - mean).T * weights @ (means - mean)
        first = CONTEXTS.index(context) * self._design.arms
        cells = slice(first, first + self._design.arms)
        doubt = np.sqrt(self._spread / (self._cell_counts[cells] + 1))
        return Belief(mean[cells], covariance[cells, cells], self._noise, doubt)

    @property
    def _own(self) -> Array:
        return np.tensordot(self._own_variances, self._design.own, 1)

    def _catch_up(self) -> None:
        if not self._unsummed:
            return
        changed = self._sum_up()
        if self._count >= self._fitted_at * _GROWTH:
            self._fitted_at = self._count
            for _ in range(_ROUNDS):
                self._condition(slice(None))
                self._refit()
            self._condition(slice(None))
        else:
            self._condition(changed)

    def _sum_up(self) -> NDArray[np.intp]:
        """Add the new rewards to their children's sums, and return the rows that changed."""
        new, self._unsummed = np.array(self._unsummed), []
        self._count += len(new)
        if added := len(self._rows) - len(self._sums):
            self._sums, self._precisions, self._information = (
                np.concatenate([table, np.zeros((added, *table.shape[1:]))])
                for table in (self._sums, self._precisions, self._information)
            )
        rows, contexts, arms = new[:, :3].astype(np.intp).T
        table = np.column_stack([self._design.features(contexts, arms, new[:, 3]), new[:, 4]])
        self._cell_counts += table[:, : self._design.cells].sum(axis=0)
        changed: NDArray[np.intp] = np.unique(rows)
        for row in changed:
            theirs = table[rows == row]
            self._sums[row] += theirs.T @ theirs
        return changed

    def _condition(self, rows: NDArray[np.intp] | slice) -> None:
        """Bring those children's evidence, and then the shared effects, up to date."""
        size = self._design.size
        sums = self._sums[rows, :size]
        solved = np.linalg.solve(self._noise * np.eye(size) + sums[:, :, :size] @ self._own, sums)
        self._precisions[rows], self._information[rows] = solved[:, :, :size], solved[:, :, size]
        self._combine()

    def _combine(self) -> None:
        shared = np.tensordot(self._shared_variances, self._design.shared, 1)
        self._precision: Array = self._precisions.sum(axis=0)
        self._covariance: Array = np.linalg.solve(
            np.eye(self._design.size) + shared @ self._precision, shared
        )
        self._mean: Array = self._covariance @ self._information.sum(axis=0)

    def _refit(self) -> None:
        """Set each variance to its effects' sum of squares over their well-determined number."""
        total = self._sums.sum(axis=0)
        squares = total[-1, -1] - total[: self._design.cells, -1].sum() ** 2 / self._count
        self._spread = spread = (max(squares, 0.0) + _SPREAD_GUESS) / self._count
        precisions, covariance = self._precisions, self._covariance
        misfits: Array = self._information - precisions @ self._mean

        effects = np.column_stack([self._mean + misfits @ self._own, np.full(len(misfits), -1.0)])
        residual = max(float(np.einsum("ij,ijk,ik", effects, self._sums, effects)), 0.0)
        misfit: Array = misfits.sum(axis=0, keepdims=True)
        shared_squares, shared_count = _evidence(
            self._shared_variances,
            self._design.shared,
            misfit.T @ misfit,
            self._precision - self._precision @ covariance @ self._precision,
        )
        own_squares, own_count = _evidence(
            self._own_variances,
            self._design.own,
            misfits.T @ misfits,
            self._precision - (precisions @ covariance @ precisions).sum(axis=0),
        )
        left = max(self._count - shared_count.sum() - own_count.sum(), 0.0)
        weight = _SHARED_GUESS_WEIGHT
        self._shared_variances = (shared_squares + weight * self._design.shared_guess * spread) / (
            shared_count + weight
        )
        weight = _OWN_GUESS_WEIGHT
        self._own_variances = (own_squares + weight * self._design.own_guess * spread) / (own_count + weight)
        self._noise = float((residual + weight * _NOISE * spread) / (left + weight))


def _evidence(variances: Array, parts: Array, misfit: Array, information: Array) -> tuple[Array, Array]:
    """For each component, the sum of its squared effects, and how many of them are well determined."""
    squares = variances**2 * np.tensordot(parts, misfit, 2)
    return np.maximum(squares, 0.0), np.maximum(variances * np.tensordot(parts, information, 2), 0.0)
