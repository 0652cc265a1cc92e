"""The paper's prototype: one joy/distress value, defined appraisers, and learned normalisers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from emotion_core.neural import DECAY, Annotation, Personality, train
from examples.gridworld.world import World

EMOTION = "joy_distress"
SAMPLES = 20
KEPT = 0.85  # of the trainer's emotion, after a turn

# Each gives a desirability on a scale of its own, from the event's features. The first is the paper's.
APPRAISERS: dict[str, Callable[[Any], Any]] = {
    "new_predator_spotted": lambda x: np.array([1 * x[0] - 20 * x[1] - 100]),
    "attacked": lambda x: np.array([x[0] - 150]),
    "apple_spotted": lambda x: np.array([x[0]]),
    "water_spotted": lambda x: np.array([2 * x[0]]),
    "herb_spotted": lambda x: np.array([x[0] / 10]),
    "need_met": lambda x: np.array([x[0] + 30]),
}


def trainer(felt: float, event: str, features: Mapping[str, float]) -> float:
    """The state that should follow an event. This rule stands in for the paper's human trainer."""
    if event == "new_predator_spotted":
        change = -0.1 - 0.004 * (100 - features["health"]) - 0.1 * features["seen_previously"]
    elif event == "attacked":
        change = -0.7 + 0.004 * features["health"]
    else:
        change = (0.7 if event == "need_met" else 0.35) * (features["need"] / 100) ** 0.7
    return min(max(felt + change, -1.0), 1.0)


def annotate(seed: int, turns: int) -> list[Annotation]:
    """A run of the world, a second a turn, with the trainer's states."""
    world, felt, annotations = World(seed), 0.0, []
    for turn in range(turns):
        felt *= KEPT
        annotations.append(Annotation(turn, DECAY, {}, {EMOTION: felt}))
        for event, features in world.turn():
            felt = trainer(felt, event, features)
            annotations.append(Annotation(turn, event, features, {EMOTION: felt}))
    return annotations


def learn(seed: int = 0, elman: bool = False) -> Personality:
    """Train on the first 20 events of each type, each from rest and followed by a quiet turn."""
    examples: dict[str, list[list[Annotation]]] = {event: [] for event in APPRAISERS}
    while any(len(found) < SAMPLES for found in examples.values()):
        seed += 1
        for seen in annotate(seed, 100):
            if seen.event != DECAY and len(examples[seen.event]) < SAMPLES:
                felt = trainer(0.0, seen.event, seen.features)
                event = Annotation(0, seen.event, seen.features, {EMOTION: felt})
                examples[seen.event].append([event, Annotation(1, DECAY, {}, {EMOTION: KEPT * felt})])
    episodes = [episode for found in examples.values() for episode in found]
    return train(
        episodes,
        calculator="elman" if elman else "linear",
        appraisers=APPRAISERS,
        interval=1.0,
        about="model-labelled",
    )
