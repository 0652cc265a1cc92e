"""Training in the paper's order: the calculator, then each appraiser, then its normaliser."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from emotion_core.checks import known, within
from emotion_core.errors import EmotionError
from emotion_core.neural.calculator import Calculator, LinearCalculator
from emotion_core.neural.fitting import fit_network, random_sequences, train_elman
from emotion_core.neural.model import DECAY, Appraiser, EventChannel, NeuralAgent, Personality, feature_vector
from emotion_core.neural.network import Array, Network

NORMALISER_NEURONS = 2  # as in the paper's prototype
USUAL_HALF_LIFE = 3.0  # seconds, for an emotion whose decay nobody annotated
LONGEST_HALF_LIFE = 120.0


@dataclass(frozen=True)
class Annotation:
    """An event, and the emotional state that should follow it. The event decay means that time passed."""

    t: float  # seconds
    event: str
    features: Mapping[str, float]
    emotions: Mapping[str, float]  # one that is left out is 0


Episode = Sequence[Annotation]


class Score(NamedTuple):
    """Mean absolute errors after events, over all emotions."""

    error: float
    baseline: float  # the error of always predicting each emotion's mean


def train(
    episodes: Sequence[Episode],
    *,
    calculator: Literal["linear", "elman"] | Calculator = "linear",
    appraisers: Mapping[str, Appraiser] | None = None,
    neurons: int = 12,
    interval: float = 0.5,
    seed: int = 0,
    about: str = "",
) -> Personality:
    """Learn a personality from episodes that each start at rest.

    An event type's features are those of its first annotation, in their order. One that has a function in
    `appraisers` gets only a normaliser. A calculator that is already trained can be used again.
    """
    emotions, features = _vocabulary(episodes)
    within("neurons", neurons, 1, 256)
    within("interval", interval, 1e-3, 1e6)
    appraisers = dict(appraisers or {})
    for name in appraisers:
        known("event type", name, features)
    rng, size = np.random.default_rng(int(within("seed", seed, 0))), len(emotions)
    if isinstance(calculator, str):
        negative = any(value < 0 for episode in episodes for a in episode for value in a.emotions.values())
        calculator = _new_calculator(calculator, LinearCalculator(size, -1.0 if negative else 0.0), seed)
    decay = _decay_channel(calculator, _kept(episodes, emotions, interval), rng)
    bare = Personality(emotions, calculator, {DECAY: decay}, interval, about)

    inputs: dict[str, list[Array]] = defaultdict(list)
    states: dict[str, list[Array]] = defaultdict(list)
    targets: dict[str, list[Array]] = defaultdict(list)
    for annotation, state, target in _triples(bare, episodes):
        information = feature_vector(annotation.event, features[annotation.event], annotation.features)
        inputs[annotation.event].append(np.concatenate([information, calculator.monitor(state)]))
        states[annotation.event].append(state)
        targets[annotation.event].append(target)

    channels = {DECAY: decay}
    for event, names in features.items():
        x, target = np.array(inputs[event]), np.array(targets[event])
        given = appraisers.get(event)
        appraiser = given or _fit_appraiser(x, target, calculator, neurons, rng)
        impulses = np.array([appraiser(row) for row in x], dtype=np.float64)
        if impulses.shape != target.shape or not np.all(np.isfinite(impulses)):
            raise EmotionError(f"the appraiser of {event} must give one finite number for each emotion")
        # A user's appraiser has an arbitrary scale, so the guess is the annotated change instead.
        guesses = target - x[:, -size:] if given else impulses
        normalised = np.array(
            [calculator.invert(*row) for row in zip(states[event], target, guesses, strict=True)]
        )
        prior = None if given else np.eye(size)
        normaliser = fit_network(impulses, normalised, NORMALISER_NEURONS, rng, prior=prior, iterations=60)
        channels[event] = EventChannel(names, appraiser, normaliser)
    return Personality(emotions, calculator, channels, interval, about)


def score(personality: Personality, episodes: Sequence[Episode]) -> Score:
    """How closely it follows the annotations when it runs freely, never corrected by them."""
    given, wanted = [], []
    for episode in episodes:
        agent = NeuralAgent(personality)
        for annotation, seconds in _timed(episode):
            agent.advance(seconds)
            if annotation.event == DECAY:
                continue
            if annotation.event in personality.events:
                agent.perceive(annotation.event, annotation.features)
            given.append(list(agent.emotions.values()))
            wanted.append(_vector(annotation, personality.emotions))
    if not wanted:
        raise EmotionError("there is no annotated event to score")
    truth = np.array(wanted)
    return Score(float(np.abs(np.array(given) - truth).mean()), float(np.abs(truth - truth.mean(0)).mean()))


def _vocabulary(episodes: Sequence[Episode]) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
    emotions: dict[str, float] = {}
    features: dict[str, tuple[str, ...]] = {}
    for episode in episodes:
        for annotation in episode:
            emotions |= {name: within(name, value, -1, 1) for name, value in annotation.emotions.items()}
            if annotation.event != DECAY:
                features.setdefault(annotation.event, tuple(annotation.features))
    if not emotions or not features:
        raise EmotionError("training needs at least one event that is annotated with an emotion")
    return tuple(emotions), features


def _vector(annotation: Annotation, emotions: Sequence[str]) -> Array:
    return np.array([annotation.emotions.get(name, 0.0) for name in emotions], dtype=np.float64)


def _timed(episode: Episode) -> Iterator[tuple[Annotation, float]]:
    t = episode[0].t if episode else 0.0
    for annotation in episode:
        yield annotation, within("the time since the annotation before", annotation.t - t, 0)
        t = annotation.t


def _new_calculator(kind: str, rule: LinearCalculator, seed: int) -> Calculator:
    if known("calculator", kind, ("linear", "elman")) == "linear":
        return rule
    return train_elman(*random_sequences(rule, seed), low=rule.low, seed=seed)


def _kept(episodes: Sequence[Episode], emotions: Sequence[str], interval: float) -> Array:
    """The share of each emotion that one decay event should leave."""
    pairs = [
        (_vector(episode[index - 1], emotions), _vector(annotation, emotions), seconds)
        for episode in episodes
        for index, (annotation, seconds) in enumerate(_timed(episode))
        if index and annotation.event == DECAY and seconds > 0
    ]
    half_lives = np.full(len(emotions), max(USUAL_HALF_LIFE, interval))
    if pairs:
        before, after, gaps = (np.array(column) for column in zip(*pairs, strict=True))
        grid = np.geomspace(interval / 4, max(LONGEST_HALF_LIFE, 20 * interval), 160)
        errors = [np.sum((before * 0.5 ** (gaps[:, None] / life) - after) ** 2, axis=0) for life in grid]
        half_lives = np.where(before.any(axis=0), grid[np.argmin(errors, axis=0)], half_lives)
    kept: Array = np.round(0.5 ** (interval / half_lives), 6)
    return kept


def _decay_channel(calculator: Calculator, kept: Array, rng: np.random.Generator) -> EventChannel:
    """Decay's appraiser pulls each emotion towards rest, and its normaliser is one factor for each."""
    if len(kept) != calculator.size:
        raise EmotionError(f"the calculator has {calculator.size} emotions, and the annotations {len(kept)}")
    state, products, squares = calculator.rest(), np.zeros(len(kept)), np.zeros(len(kept))
    for _ in range(100):
        felt = rng.uniform(0.05, 0.9, len(kept))
        state = calculator.step(state, calculator.invert(state, felt, felt - calculator.monitor(state)))
        impulse = (kept - 1) * calculator.monitor(state)
        products += impulse * calculator.invert(state, kept * calculator.monitor(state), impulse)
        squares += impulse**2
    factors = np.round(products / np.maximum(squares, 1e-12), 6)
    return EventChannel((), Network.scaling(kept - 1), Network.scaling(factors))


def _triples(bare: Personality, episodes: Sequence[Episode]) -> Iterator[tuple[Annotation, Array, Array]]:
    """Each event, the calculator's state before it, and the annotated state after it."""
    calculator = bare.calculator
    for episode in episodes:
        agent = NeuralAgent(bare)
        for annotation, seconds in _timed(episode):
            agent.advance(seconds)
            if annotation.event != DECAY:
                state, target = agent.implicit, _vector(annotation, bare.emotions)
                yield annotation, state, target
                impulse = calculator.invert(state, target, target - calculator.monitor(state))
                agent.enter(calculator.step(state, impulse))


def _fit_appraiser(
    x: Array, target: Array, calculator: Calculator, neurons: int, rng: np.random.Generator
) -> Network:
    size = calculator.size
    # Unless the examples show otherwise, an event replaces the emotions before it.
    prior = -np.eye(x.shape[1], size, size - x.shape[1])
    # The linear calculator clips at zero, so an impulse that overshoots zero is no error.
    stops = isinstance(calculator, LinearCalculator) and calculator.low == 0
    at_most = (target == 0).astype(np.float64) if stops else None
    return fit_network(x, target - x[:, -size:], neurons, rng, prior=prior, at_most=at_most)
