"""Learning a beginner's habits from games."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from buddy_types import InputError
from game_engine.engine import Engine
from game_engine.opponent.features import FEATURES, move_features
from game_engine.opponent.habits import GLANCE, Array, Habits
from game_engine.pgn import PgnGame

Choice = tuple[Array, int]  # the legal moves' features, and the row of the one played

FEWEST_CHOICES = 50
_FEWEST_STEPS = 100
_UNITS, _BATCH, _RATE, _DECAY = 64, 64, 0.006, 0.2


def choices(engine: Engine, games: Iterable[PgnGame]) -> Iterator[Choice]:
    """Every move of some games that had an alternative."""
    for game in games:
        for board, move in game.positions():
            if len(scores := engine.survey(board, GLANCE)) > 1:
                yield move_features(board, scores), list(scores).index(move)


def _gradients(habits: Habits, batch: Sequence[Choice]) -> list[Array]:
    """The gradients of the mean negative log-likelihood of the moves played."""
    features, sizes = np.concatenate([rows for rows, _ in batch]), [len(rows) for rows, _ in batch]
    starts = np.cumsum([0, *sizes[:-1]])
    active = np.maximum(features @ habits.hidden + habits.bias, 0)
    logits = active @ habits.output
    odds = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
    error = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    error[starts + [row for _, row in batch]] -= 1
    error /= len(batch)
    inner = np.outer(error, habits.output) * (active > 0)
    return [features.T @ inner, inner.sum(axis=0), active.T @ error]


def fit(examples: Sequence[Choice], seed: int = 0, epochs: int = 24) -> Habits:
    """Maximum likelihood by AdamW. scikit-learn has no softmax over a varying set of choices."""
    if len(examples) < FEWEST_CHOICES:
        raise InputError(
            f"training needs at least {FEWEST_CHOICES} moves, and the games hold {len(examples)}"
        )
    rng = np.random.default_rng(seed)
    weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in ((FEATURES, _UNITS), _UNITS, _UNITS)]
    habits = Habits(*weights)
    means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    batches = -(-len(examples) // _BATCH)
    epochs = max(epochs, _FEWEST_STEPS // batches)
    for epoch in range(epochs):
        for i, rows in enumerate(np.array_split(rng.permutation(len(examples)), batches)):
            step = epoch * batches + i + 1
            rate = _RATE * (1 - step / (epochs * batches + 1))
            gradients = _gradients(habits, [examples[row] for row in rows])
            for weight, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
                weight -= rate * (direction + _DECAY * weight)
    return habits
