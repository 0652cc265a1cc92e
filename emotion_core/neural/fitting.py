"""Fitting the networks' weights. SciPy is imported only here, and only when used."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from emotion_core.checks import within
from emotion_core.errors import EmotionError
from emotion_core.neural.calculator import ElmanCalculator, LinearCalculator
from emotion_core.neural.network import Array, Network

_Loss = Callable[[list[Array]], tuple[float, list[Array]]]


def _minimise(loss: _Loss, start: Sequence[Array], iterations: int) -> list[Array]:
    try:
        from scipy.optimize import minimize
    except ModuleNotFoundError as error:
        raise EmotionError('training needs SciPy: pip install "emotion-core[train]"') from error

    ends = np.cumsum([array.size for array in start])

    def unpack(flat: Array) -> list[Array]:
        return [flat[end - a.size : end].reshape(a.shape) for a, end in zip(start, ends, strict=True)]

    def objective(flat: Array) -> tuple[float, Array]:
        value, gradients = loss(unpack(flat))
        return value, np.concatenate([gradient.ravel() for gradient in gradients])

    flat = np.concatenate([array.ravel() for array in start])
    return unpack(minimize(objective, flat, jac=True, method="L-BFGS-B", options={"maxiter": iterations}).x)


def _short(array: Array) -> Array:
    """Five significant digits, which keeps a file small."""
    return np.array([float(f"{value:.5g}") for value in array.ravel()]).reshape(array.shape)


def fit_network(
    x: Array,
    y: Array,
    neurons: int,
    rng: np.random.Generator,
    *,
    prior: Array | None = None,
    at_most: Array | None = None,
    iterations: int = 150,
) -> Network:
    """The network that maps rows of x to rows of y.

    Weights are regularised towards the linear map `prior`. Where `at_most` is 1, y is only an upper bound.
    """
    # The scale has a floor, or a column that is nearly constant in training would be hugely amplified.
    mean, scale = x.mean(0), np.maximum(x.std(0), 0.25)
    z, penalty = (x - mean) / scale, 0.02
    base = np.zeros((x.shape[1], y.shape[1])) if prior is None else prior
    wanted = y - x @ base
    ceiling = np.where(at_most > 0, 0.0, -np.inf) if at_most is not None else -np.inf

    def loss(weights: list[Array]) -> tuple[float, list[Array]]:
        linear, bias, hidden, hidden_bias, output = weights
        active = np.tanh(z @ hidden + hidden_bias)
        error = np.maximum(z @ linear + active @ output + bias - wanted, ceiling)
        back = (error @ output.T) * (1 - active**2)
        value = np.sum(error**2) + penalty * sum(np.sum(w**2) for w in (linear, hidden, output))
        slopes = [z.T @ error + penalty * linear, error.sum(0), z.T @ back + penalty * hidden, back.sum(0)]
        return float(value) / 2, [*slopes, active.T @ error + penalty * output]

    start = [
        np.zeros_like(base),
        wanted.mean(0),
        rng.normal(0, 1 / np.sqrt(x.shape[1]), (x.shape[1], neurons)),
        rng.normal(0, 0.3, neurons),
        rng.normal(0, 0.01, (neurons, y.shape[1])),
    ]
    linear, bias, hidden, hidden_bias, output = _minimise(loss, start, iterations)
    linear, hidden = linear / scale[:, None], hidden / scale[:, None]
    weights = (linear + base, bias - mean @ linear, hidden, hidden_bias - mean @ hidden, output)
    return Network(*map(_short, weights))


def random_sequences(
    teacher: LinearCalculator, seed: int = 0, count: int = 48, steps: int = 16
) -> tuple[Array, Array]:
    """Random impulses, and the states that a rule gives for them, each shaped (steps, count, emotions)."""
    rng, shape = np.random.default_rng(seed), (count, teacher.size)
    state, impulses, states = np.zeros(shape), [], []
    for _ in range(steps):
        wanted = rng.uniform(teacher.low, 1, shape) * (rng.random(shape) < 0.4)
        fading = rng.random((count, 1)) < 0.5
        impulse = np.where(fading, rng.uniform(0.5, 1, shape) * state, wanted) - teacher.retention * state
        state = teacher.step(state, impulse)
        impulses.append(impulse)
        states.append(state)
    return np.array(impulses), np.array(states)


def train_elman(
    impulses: Array, states: Array, *, low: float = 0.0, seed: int = 0, iterations: int = 150
) -> ElmanCalculator:
    """An Elman network and its monitor, by backpropagation through time.

    Both arrays are shaped (steps, sequences, emotions): the impulses, and the states annotated after them.
    """
    if impulses.ndim != 3 or impulses.shape != states.shape or not impulses.size:
        raise EmotionError("impulses and states need one shape: steps, sequences and emotions")
    within("the sum of all impulses and states", float(np.abs(impulses).sum() + np.abs(states).sum()))
    rng, size = np.random.default_rng(seed), impulses.shape[2]
    neurons = size + max(size // 2, 4)

    def loss(weights: list[Array]) -> tuple[float, list[Array]]:
        inputs, context, readout = weights
        history = np.zeros((len(impulses) + 1, impulses.shape[1], neurons))
        for step, drive in enumerate(impulses @ inputs):
            history[step + 1] = np.tanh(drive + history[step] @ context)
        error = history[1:] @ readout - states
        back = error @ readout.T
        for step in reversed(range(len(impulses))):
            if step + 1 < len(impulses):
                back[step] += back[step + 1] @ context.T
            back[step] *= 1 - history[step + 1] ** 2
        pairs = ((impulses, back), (history[:-1], back), (history[1:], error))
        return float(np.sum(error**2)) / 2, [np.tensordot(a, b, ((0, 1), (0, 1))) for a, b in pairs]

    # Start with one neuron for each emotion, in tanh's linear range, so that gradients do not vanish.
    own = np.eye(size, neurons)
    start = [0.25 * own, 0.9 * own.T @ own, 4 * own.T]
    start = [array + rng.normal(0, 0.01, array.shape) for array in start]
    inputs, context, readout = map(_short, _minimise(loss, start, iterations))
    return ElmanCalculator(inputs, context, readout, low)
