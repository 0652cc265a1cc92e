"""POMCP (Silver and Veness) over BayesAct's belief, biased towards the normative behaviour."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

import numpy as np

from emotion_core.act.agent import Agent
from emotion_core.act.epa import BEHAVIOUR, ActError, Array, Epa, to_epa, vector
from emotion_core.act.particles import Particles


@dataclass(frozen=True)
class Plan:
    """What to do next, how to do it, and the discounted reward to expect."""

    action: Hashable
    behaviour: Epa
    value: float


@dataclass
class _Branch:
    action: Hashable
    behaviour: Array | None  # none on the client's turn
    visits: int = 0
    value: float = 0.0
    # The branches after each observation; None until its second visit expands it.
    children: dict[tuple[int, ...], list[_Branch] | None] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Planner:
    """Searches a tree of actions and observations. Its reward is the application's, less deflection."""

    simulations: int = 200
    depth: int = 4  # turns to look ahead, both parties' counted
    behaviours: int = 6  # tried with each action: the normative one, and draws from π† around it
    deflection_weight: float = 1.0
    exploration: float = 1.0  # UCB1's constant, in units of the reward
    resolution: float = 3.0  # observed behaviours in one cube of this side count as the same
    batch: int = 16  # samples that share one descent of the tree; 1 is POMCP as published

    def __post_init__(self) -> None:
        counts = (self.simulations, self.depth, self.behaviours, self.batch)
        if not all(isinstance(count, int) and count >= 1 for count in counts) or self.depth > 200:
            raise ActError("simulations, depth (at most 200), behaviours and batch are whole numbers from 1")
        if not (0 <= self.deflection_weight < math.inf and 0 <= self.exploration < math.inf):
            raise ActError("the deflection weight and exploration must be finite, and not negative")
        if not self.resolution > 0:
            raise ActError("the resolution must be positive")

    def plan(self, agent: Agent, seed: int = 0) -> Plan:
        """The agent's best next turn. Its belief stays as it is."""
        return self.plans(agent, seed)[0]

    def plans(self, agent: Agent, seed: int = 0) -> list[Plan]:
        """The best way to do each action that was tried, the best first."""
        search = _Search(self, agent, np.random.default_rng(abs(seed)))
        belief = replace(agent.particles, agent_next=np.ones(len(agent.particles), dtype=bool))
        root = search.branches(belief, agent.weights)
        for _ in range(self.simulations):
            rows = search.rng.choice(len(belief), self.batch, p=agent.weights)
            search.simulate(root, belief.take(rows), self.depth)
        best: dict[Hashable, Plan] = {}
        for branch in sorted(root, key=lambda branch: (-branch.visits, -branch.value)):
            if branch.visits and branch.behaviour is not None:
                best.setdefault(branch.action, Plan(branch.action, to_epa(branch.behaviour), branch.value))
        return list(best.values())


class _Search:
    """The tree search of one call to `plan`."""

    def __init__(self, planner: Planner, agent: Agent, rng: np.random.Generator) -> None:
        self.planner, self.rng = planner, rng
        self.dynamics, self.application, self.parameters = agent.dynamics, agent.application, agent.parameters

    def branches(self, particles: Particles, weights: Array | None = None) -> list[_Branch]:
        """The choices at a node, the normative ones first."""
        if not particles.agent_next.any():
            return [_Branch(None, None)]
        means, covariances = self.dynamics.expected_behaviour(particles, np.ones(len(particles), dtype=bool))
        rows = self.rng.choice(len(particles), self.planner.behaviours - 1, p=weights)
        noise = np.linalg.cholesky(covariances[rows]) @ self.rng.standard_normal((len(rows), 3, 1))
        behaviours = [np.average(means, axis=0, weights=weights), *(means[rows] + noise[..., 0])]
        fixed = {action: self._fixed(action) for action in self.application.actions}
        return [
            _Branch(action, behaviour) for action, behaviour in fixed.items() if behaviour is not None
        ] + [
            _Branch(action, behaviour)
            for behaviour in behaviours
            for action in fixed
            if fixed[action] is None
        ]

    def _fixed(self, action: Hashable) -> Array | None:
        behaviour = self.application.behaviour(action)
        return None if behaviour is None else vector(behaviour, 3, f"the behaviour of {action!r}")

    def simulate(self, node: list[_Branch], particles: Particles, depth: int) -> float:
        """Descend by UCB1, grow the tree by a node, and back the return up."""
        spread = math.log(1 + sum(branch.visits for branch in node))
        branch = next((branch for branch in node if not branch.visits), None) or max(
            node, key=lambda b: b.value + self.planner.exploration * math.sqrt(spread / b.visits)
        )
        particles, total = self._step(particles, branch.behaviour, branch.action)
        if depth > 1:
            key, alike = self._observe(particles)
            if key in branch.children:
                child = branch.children[key] = branch.children[key] or self.branches(alike)
                total += self.parameters.discount * self.simulate(child, alike, depth - 1)
            else:
                branch.children[key] = None
                total += self.parameters.discount * self._roll_out(particles, depth - 1)
        branch.visits += 1
        branch.value += (total - branch.value) / branch.visits
        return total

    def _step(
        self, particles: Particles, behaviour: Array | None, action: Hashable
    ) -> tuple[Particles, float]:
        particles, _ = self.dynamics.step(particles, self.rng, behaviour, action)
        rewards = self.application.reward(particles, action)
        return particles, float(np.mean(rewards - self.planner.deflection_weight * particles.deflection))

    def _observe(self, particles: Particles) -> tuple[tuple[int, ...], Particles]:
        """One sample's observation, and a batch drawn from the samples that gave the same."""
        count = len(particles)
        noise = math.sqrt(self.parameters.gamma) * self.rng.standard_normal((count, 3))
        cubes = np.rint((particles.fundamentals[:, BEHAVIOUR] + noise) / self.planner.resolution)
        if particles.agent_acted.all():
            cubes[:] = 0  # the agent learns nothing from seeing what it did itself
        keys = np.column_stack([cubes, self.application.observe(particles, self.rng)]).astype(int)
        key = keys[self.rng.integers(count)]
        alike = np.flatnonzero((keys == key).all(axis=1))
        return tuple(key.tolist()), particles.take(np.resize(alike, count))

    def _roll_out(self, particles: Particles, depth: int) -> float:
        """The return of behaving normatively from here on."""
        total = 0.0
        for ahead in range(depth):
            behaviour, action = None, None
            if particles.agent_next.any():
                action = self.application.default_action(particles, self.rng)
                if (behaviour := self._fixed(action)) is None:
                    all_act = np.ones(len(particles), dtype=bool)
                    behaviour = self.dynamics.expected_behaviour(particles, all_act)[0].mean(axis=0)
            particles, reward = self._step(particles, behaviour, action)
            total += self.parameters.discount**ahead * reward
        return total
