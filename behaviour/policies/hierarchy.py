"""A hierarchical Gaussian model of rewards, which learns its own variances.

    reward = features · (shared effects + this child's effects) + noise

Both kinds of effect are sums of components, such as a taste for each strategy. Each component has a
variance, fitted by MacKay's fixed-point updates of the marginal likelihood. A component that the rewards
do not bear out shrinks away, so the model pools only what children really share.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from behaviour.policies.policy import CONTEXTS
from buddy_types import STRATEGIES

Array = NDArray[np.float64]

# The features: a cell for each context and strategy, a slope on `before` in each context, and a curve.
_ARMS, _CELLS = len(STRATEGIES), len(CONTEXTS) * len(STRATEGIES)
_SIZE = _CELLS + len(CONTEXTS) + 1
_USUAL_BEFORE, _BEFORE_UNIT = 0.25, 0.15


def _features(contexts: NDArray[np.intp], arms: NDArray[np.intp], before: Array) -> Array:
    """One row for each pull."""
    x, each = (before - _USUAL_BEFORE) / _BEFORE_UNIT, np.arange(len(arms))
    rows = np.zeros((len(arms), _SIZE))
    rows[each, contexts * _ARMS + arms], rows[each, _CELLS + contexts], rows[:, -1] = 1.0, x, x * x
    return rows


def _component(*groups: range) -> Array:
    """The covariance of one independent effect for each group of features."""
    loadings: Array = np.array([[float(i in group) for i in range(_SIZE)] for group in groups])
    return loadings.T @ loadings


def _each(features: range) -> list[range]:
    return [range(i, i + 1) for i in features]


_LEVEL = _component(range(_CELLS))
_CONTEXT = _component(*(range(i, i + _ARMS) for i in range(0, _CELLS, _ARMS)))
_TASTE = _component(*(range(arm, _CELLS, _ARMS) for arm in range(_ARMS)))
_TASTE_IN_CONTEXT = _component(*_each(range(_CELLS)))
_RECOVERY = _component(range(_CELLS, _SIZE - 1))
_RECOVERY_IN_CONTEXT = _component(*_each(range(_CELLS, _SIZE - 1)))
_CURVE = _component(range(_SIZE - 1, _SIZE))

# Each component with a first guess at its variance, as a share of the variance of all rewards.
_SHARED = (
    (_LEVEL, 4.0),
    (_CONTEXT, 0.3),
    (_TASTE, 0.2),
    (_TASTE_IN_CONTEXT, 0.05),
    (_RECOVERY, 0.5),
    (_RECOVERY_IN_CONTEXT, 0.05),
    (_CURVE, 0.02),
)
_OWN = ((_LEVEL, 0.1), (_CONTEXT, 0.02), (_TASTE, 0.25), (_TASTE_IN_CONTEXT, 0.04), (_RECOVERY, 0.02))
_NOISE = 0.4
# However alike the others were, a few children differ: this much more taste of their own, with these chances.
_ODDITY, _ODDITY_CHANCE = np.array([0.0, 0.7, 4.0]), np.array([0.94, 0.05, 0.01])
_ODD_TASTE = _TASTE + 0.25 * _TASTE_IN_CONTEXT
_SHARED_PARTS, _SHARED_GUESS = (np.array(column) for column in zip(*_SHARED, strict=True))
_OWN_PARTS, _OWN_GUESS = (np.array(column) for column in zip(*_OWN, strict=True))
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

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._sums = np.zeros((0, _SIZE + 1, _SIZE + 1))  # of [features, reward] times itself
        self._unsummed: list[tuple[int, int, int, float, float]] = []
        self._count = self._fitted_at = 0
        self._cell_counts = np.zeros(_CELLS)
        self._shared_variances, self._own_variances = (
            _SHARED_GUESS * _SPREAD_GUESS,
            _OWN_GUESS * _SPREAD_GUESS,
        )
        self._spread, self._noise = _SPREAD_GUESS, _NOISE * _SPREAD_GUESS
        # What each child's rewards say of the shared effects, in information form, with their own summed out.
        self._precisions, self._pulls = np.zeros((0, _SIZE, _SIZE)), np.zeros((0, _SIZE))
        self._combine()

    def add(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        """Take one reward. The work waits for the next `belief`, so a long history loads at once."""
        row = self._rows.setdefault(child, len(self._rows))
        self._unsummed.append((row, CONTEXTS.index(context), STRATEGIES.index(strategy), before, reward))

    def belief(self, child: str, context: str) -> Belief:
        """The posterior for this child and context, all strategies at the same `before`."""
        self._catch_up()
        row, eye = self._rows.get(child), np.eye(_SIZE)
        sums = np.zeros((_SIZE, _SIZE + 1)) if row is None else self._sums[row, :_SIZE]
        squares, products = sums[:, :_SIZE], sums[:, _SIZE]
        # One posterior for each kind of child, weighted by how well that kind explains the rewards.
        owns = self._own + self._spread * _ODDITY[:, None, None] * _ODD_TASTE
        systems = self._noise * eye + squares @ owns
        gains = owns @ np.linalg.inv(systems)
        surprise = products - squares @ self._mean
        fits = (surprise @ gains @ surprise / self._noise - np.linalg.slogdet(systems)[1]) / 2
        weights = _ODDITY_CHANCE * np.exp(fits - fits.max())
        weights /= weights.sum()
        inherited = eye - gains @ squares
        means = self._mean + gains @ surprise
        covariances = inherited @ (owns + self._covariance @ inherited.transpose(0, 2, 1))
        mean = weights @ means
        covariance = np.tensordot(weights, covariances, 1) + (means - mean).T * weights @ (means - mean)
        first = CONTEXTS.index(context) * _ARMS
        cells = slice(first, first + _ARMS)
        doubt = np.sqrt(self._spread / (self._cell_counts[cells] + 1))
        return Belief(mean[cells], covariance[cells, cells], self._noise, doubt)

    @property
    def _own(self) -> Array:
        return np.tensordot(self._own_variances, _OWN_PARTS, 1)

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
        """Add the new rewards to their children's sums, and say whose those are."""
        new, self._unsummed = np.array(self._unsummed), []
        self._count += len(new)
        if added := len(self._rows) - len(self._sums):
            self._sums, self._precisions, self._pulls = (
                np.concatenate([table, np.zeros((added, *table.shape[1:]))])
                for table in (self._sums, self._precisions, self._pulls)
            )
        rows, contexts, arms = new[:, :3].astype(np.intp).T
        table = np.column_stack([_features(contexts, arms, new[:, 3]), new[:, 4]])
        self._cell_counts += table[:, :_CELLS].sum(axis=0)
        changed: NDArray[np.intp] = np.unique(rows)
        for row in changed:
            theirs = table[rows == row]
            self._sums[row] += theirs.T @ theirs
        return changed

    def _condition(self, rows: NDArray[np.intp] | slice) -> None:
        """Bring those children's evidence, and then the shared effects, up to date."""
        sums = self._sums[rows, :_SIZE]
        solved = np.linalg.solve(self._noise * np.eye(_SIZE) + sums[:, :, :_SIZE] @ self._own, sums)
        self._precisions[rows], self._pulls[rows] = solved[:, :, :_SIZE], solved[:, :, _SIZE]
        self._combine()

    def _combine(self) -> None:
        shared = np.tensordot(self._shared_variances, _SHARED_PARTS, 1)
        self._precision: Array = self._precisions.sum(axis=0)
        self._covariance: Array = np.linalg.solve(np.eye(_SIZE) + shared @ self._precision, shared)
        self._mean: Array = self._covariance @ self._pulls.sum(axis=0)

    def _refit(self) -> None:
        """Set each variance to its effects' sum of squares over their well-determined number."""
        total = self._sums.sum(axis=0)
        squares = total[-1, -1] - total[:_CELLS, -1].sum() ** 2 / self._count
        self._spread = spread = (max(squares, 0.0) + _SPREAD_GUESS) / self._count
        precisions, covariance = self._precisions, self._covariance
        misfits: Array = self._pulls - precisions @ self._mean

        effects = np.column_stack([self._mean + misfits @ self._own, np.full(len(misfits), -1.0)])
        residual = max(float(np.einsum("ij,ijk,ik", effects, self._sums, effects)), 0.0)
        misfit: Array = misfits.sum(axis=0, keepdims=True)
        shared_squares, shared_count = _evidence(
            self._shared_variances,
            _SHARED_PARTS,
            misfit.T @ misfit,
            self._precision - self._precision @ covariance @ self._precision,
        )
        own_squares, own_count = _evidence(
            self._own_variances,
            _OWN_PARTS,
            misfits.T @ misfits,
            self._precision - (precisions @ covariance @ precisions).sum(axis=0),
        )
        left = max(self._count - shared_count.sum() - own_count.sum(), 0.0)
        weight = _SHARED_GUESS_WEIGHT
        self._shared_variances = (shared_squares + weight * _SHARED_GUESS * spread) / (shared_count + weight)
        weight = _OWN_GUESS_WEIGHT
        self._own_variances = (own_squares + weight * _OWN_GUESS * spread) / (own_count + weight)
        self._noise = float((residual + weight * _NOISE * spread) / (left + weight))


def _evidence(variances: Array, parts: Array, misfit: Array, information: Array) -> tuple[Array, Array]:
    """For each component, the sum of its squared effects, and how many of them are well determined."""
    squares = variances**2 * np.tensordot(parts, misfit, 2)
    return np.maximum(squares, 0.0), np.maximum(variances * np.tensordot(parts, information, 2), 0.0)
