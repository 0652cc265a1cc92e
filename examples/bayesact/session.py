"""Runs an agent against a simulated client, whose true state it cannot see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from emotion_core.act import Agent, Application, Epa, Parameters, Particles, Planner

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Exchange:
    """A turn of the agent's and the client's answer."""

    action: object
    behaviour: Epa
    truth: Particles  # one sample: the world afterwards
    reward: float  # the application's, less the weighted deflection, over both turns


def session(agent: Agent, client: Triple, planner: Planner, plans: bool, seed: int) -> Iterator[Exchange]:
    """Yields exchanges forever. Without `plans`, the agent takes the default action, normatively."""
    task: Application = agent.application
    # The world is the same model with one sample and the true identity. The client keeps close to the norm.
    parameters: Parameters = replace(agent.parameters, particles=1, initial_client=0.0, alpha=0.1)
    world = Agent(agent.identity, client, parameters, application=task, seed=seed + 10_000)
    senses, choices = np.random.default_rng([seed, 1]), np.random.default_rng([seed, 2])

    def reward(action: object) -> float:
        return float(task.reward(world.particles, action)[0]) - planner.deflection_weight * world.deflection

    while True:
        if plans:
            plan = planner.plan(agent, int(choices.integers(2**31)))
            action, behaviour = plan.action, plan.behaviour
        else:
            belief = agent.particles.take(choices.choice(len(agent.weights), 200, p=agent.weights))
            action, behaviour = task.default_action(belief, choices), agent.normative_behaviour()
        world.act(behaviour, action)
        agent.act(behaviour, action)
        earned = reward(action)
        world.observe(None)
        seen = world.particles.fundamentals[0, 3:6] + senses.normal(0, agent.parameters.gamma**0.5, 3)
        agent.observe(seen, int(task.observe(world.particles, senses)[0]))
        yield Exchange(action, behaviour, world.particles, earned + reward(None))
