"""A tutor who picks each exercise, and the manner of setting it. The model and its numbers are ours.

Run `python -m examples.bayesact.tutor`. The student learns from an exercise that fits their skill, and
only as far as they feel capable. The normative tutor confirms a timid student's low potency; the planner
accepts some deflection to raise it.
"""

from __future__ import annotations

import argparse
from collections.abc import Hashable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from emotion_core.act import Agent, Application, Parameters, Particles, Planner
from examples.bayesact.session import session

Array = NDArray[np.float64]

TUTOR, TIMID_STUDENT = (1.5, 1.5, -0.2), (1.0, -1.0, 0.0)  # model-labelled
LEVELS = 5
SKILL, DIFFICULTY = 0, 1
PLANNER = Planner(simulations=72, depth=4, behaviours=12, deflection_weight=0.01, exploration=0.1, batch=64)


class Tutoring(Application):
    """The state is the student's hidden skill, and the difficulty of the exercise."""

    actions = ("easier", "same", "harder")

    def initial(self, count: int, rng: np.random.Generator) -> Array:
        return np.column_stack([rng.integers(0, 2, count), np.zeros(count)]).astype(float)

    def transition(self, particles: Particles, action: Hashable, rng: np.random.Generator) -> Array:
        state, sets = particles.state.copy(), particles.agent_acted
        if action is not None:
            state[sets, DIFFICULTY] += self.actions.index(action) - 1
        fit = 0.5 ** np.abs(state[:, DIFFICULTY] - state[:, SKILL])
        capable = 1 / (1 + np.exp(-4 * (particles.transients[:, 7] + 0.3)))
        state[:, SKILL] += sets & (rng.random(len(state)) < 0.7 * fit * capable)
        return np.clip(state, 0, LEVELS - 1)

    def observe(self, particles: Particles, rng: np.random.Generator) -> NDArray[np.intp]:
        """1 for a right answer. The tutor's own turn shows nothing."""
        right = rng.random(len(particles)) < self.likelihood(particles, 1)
        return (right & ~particles.agent_acted).astype(np.intp)

    def likelihood(self, particles: Particles, observation: int) -> Array:
        margin = particles.state[:, SKILL] - particles.state[:, DIFFICULTY]
        right: Array = 1 / (1 + np.exp(-2 * margin))
        return right if observation else 1 - right

    def reward(self, particles: Particles, action: Hashable) -> Array:
        return particles.state[:, SKILL] / (LEVELS - 1)

    def default_action(self, particles: Particles, rng: np.random.Generator) -> Hashable:
        """Keep the exercises at the skill that the student seems to have."""
        gap = float(np.mean(particles.state[:, SKILL] - particles.state[:, DIFFICULTY]))
        return self.actions[1 + (gap > 0.5) - (gap < -0.5)]


def lesson(plans: bool, seed: int, exercises: int = 10) -> float:
    """The reward of one lesson."""
    parameters = Parameters(initial_client=0.5, gamma=0.25)
    agent = Agent(TUTOR, (1.0, 0.0, 0.5), parameters, application=Tutoring(), seed=seed)
    return sum(turn.reward for turn in islice(session(agent, TIMID_STUDENT, PLANNER, plans, seed), exercises))


def compare(lessons: int = 30) -> tuple[Array, Array]:
    """Each lesson's reward with the planner, and with the normative behaviour alone."""
    planned, normative = ([lesson(plans, seed) for seed in range(lessons)] for plans in (True, False))
    return np.array(planned), np.array(normative)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, rewards in zip(("planner", "normative"), compare(), strict=True):
        print(f"{name:<10} {rewards.mean():.2f} ± {rewards.std(ddof=1) / len(rewards) ** 0.5:.2f} a lesson")
