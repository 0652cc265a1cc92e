"""An assistant that prompts someone through washing their hands. The model and its numbers are ours.

Run `python -m examples.bayesact.handwashing`. Someone who has lost track needs a prompt, but follows it
less the more it deflects. So the assistant works out who they take themself to be, and prompts to suit.
"""

from __future__ import annotations

import argparse
from collections.abc import Hashable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from emotion_core.act import Agent, Application, Parameters, Particles, Planner
from examples.bayesact.session import Exchange, Triple, session

Array = NDArray[np.float64]

ASSISTANT = (1.5, 0.5, 0.4)  # model-labelled, as are PEOPLE
PEOPLE = {"a frail patient": (0.9, -1.2, -1.2), "a former boss": (0.5, 2.2, 0.8)}
STEPS = ("turn on the water", "use the soap", "rinse", "turn off the water", "dry", "done")
STEP, AWARE = 0, 1
DONE = len(STEPS) - 1
PLANNER = Planner(simulations=24, depth=4, behaviours=3, deflection_weight=0.02, exploration=0.3, batch=64)


class Handwashing(Application):
    """The state is the step reached, which a camera sees with errors, and whether they know what is next."""

    actions = ("wait", "prompt")

    def initial(self, count: int, rng: np.random.Generator) -> Array:
        return np.column_stack([np.zeros(count), rng.random(count) < 0.5])

    def transition(self, particles: Particles, action: Hashable, rng: np.random.Generator) -> Array:
        step, aware = particles.state[:, STEP], particles.state[:, AWARE] > 0
        luck, lapse = rng.random((2, len(step)))
        heeded = particles.agent_acted & (action == "prompt") & (luck < np.exp(-particles.deflection / 8))
        advances = ~particles.agent_acted & aware & (luck < 0.9) & (step < DONE)
        return np.column_stack([step + advances, (aware | heeded) & ~(advances & (lapse < 0.3))])

    def observe(self, particles: Particles, rng: np.random.Generator) -> NDArray[np.intp]:
        count = len(particles)
        seen = np.where(rng.random(count) < 0.9, particles.state[:, STEP], rng.integers(0, len(STEPS), count))
        return np.where(particles.agent_acted, 0, seen).astype(np.intp)

    def likelihood(self, particles: Particles, observation: int) -> Array:
        chances: Array = 0.9 * (particles.state[:, STEP] == observation) + 0.1 / len(STEPS)
        return chances

    def reward(self, particles: Particles, action: Hashable) -> Array:
        """Progress, less a little for each prompt, since people would rather manage alone."""
        return particles.state[:, STEP] / DONE - 0.2 * (action == "prompt")

    def default_action(self, particles: Particles, rng: np.random.Generator) -> Hashable:
        return "wait" if particles.state[:, AWARE].mean() > 0.6 else "prompt"


def wash(person: Triple, seed: int = 0, patience: int = 25) -> tuple[list[Exchange], Agent]:
    """The exchanges until the hands are dry, and the assistant afterwards."""
    parameters = Parameters(initial_client=2.0, gamma=0.25)
    agent = Agent(ASSISTANT, (0.5, 0.0, 0.0), parameters, application=Handwashing(), seed=seed)
    exchanges = []
    for exchange in islice(session(agent, person, PLANNER, True, seed), patience):
        exchanges.append(exchange)
        if exchange.truth.state[0, STEP] == DONE:
            break
    return exchanges, agent


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, identity in PEOPLE.items():
        history, assistant = wash(identity)
        print(f"With {name}, {identity}, whom the assistant came to see as {np.round(assistant.client, 1)}:")
        for turn in history:
            step = STEPS[int(turn.truth.state[0, STEP])]
            print(f"  {turn.action:<7}{np.round(turn.behaviour, 1)}  next: {step}")
