"""Simulated children as bandits, and each policy's regret on them."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from behaviour.policies.catalogue import POLICIES, create_checked, pools_children
from behaviour.policies.policy import CONTEXTS, Policy
from buddy_types import STRATEGIES, InputError

Array = NDArray[np.float64]

_BEFORE = (0.05, 0.35)  # the range of valence in which a strategy is used


@dataclass(frozen=True, kw_only=True)
class Population:
    """How simulated children answer strategies. All but the last two are standard deviations of reward."""

    shared: float = 0.10  # of the taste for each strategy that all children have
    shared_by_context: float = 0.04  # of how that taste differs between a setback and a long struggle
    personal: float = 0.05  # of each child's own taste
    personal_by_context: float = 0.0
    temperament: float = 0.05  # of how much a child recovers, whatever the buddy does
    noise: float = 0.12
    recovery: float = 0.4  # the share of the gap to valence 0.5 that closes unaided; halved when behind
    setbacks: float = 0.5  # the share of pulls in that context


SHARED_TASTE = Population()
NOTHING_SHARED = Population(shared=0.0, shared_by_context=0.0, personal=0.12)


@dataclass(frozen=True, eq=False)
class BanditChild:
    """One simulated child."""

    population: Population
    effects: Array  # for each context and strategy
    temperament: float

    def effect(self, context: str, strategy: str) -> float:
        """What a strategy adds to the child's valence. A simulated child has no taste for a plug-in's."""
        known = strategy in STRATEGIES
        return float(self.effects[CONTEXTS.index(context), STRATEGIES.index(strategy)]) if known else 0.0

    def reward(self, context: str, strategy: str, before: float, luck: float) -> float:
        """What a strategy earns; `luck` is a standard normal draw."""
        recovery = self.population.recovery * (0.5 - before) * (1.0 if context == "setback" else 0.5)
        change = recovery + self.temperament + self.effect(context, strategy) + self.population.noise * luck
        return min(1.0, max(0.0, before + change)) - before

    def regret(self, context: str, strategy: str) -> float:
        """How much more effect this child's best strategy has."""
        return max(0.0, float(self.effects[CONTEXTS.index(context)].max()) - self.effect(context, strategy))


def draw_children(population: Population, count: int, rng: np.random.Generator) -> list[BanditChild]:
    """A class of children, with one shared taste drawn for them all."""

    def taste(overall: float, by_context: float) -> Array:
        shape = (len(CONTEXTS), len(STRATEGIES))
        return rng.normal(0, overall, shape[1]) + rng.normal(0, by_context, shape)

    shared = taste(population.shared, population.shared_by_context)
    return [
        BanditChild(
            population,
            shared + taste(population.personal, population.personal_by_context),
            float(rng.normal(0, population.temperament)),
        )
        for _ in range(count)
    ]


def play(policy: Policy, name: str, child: BanditChild, pulls: int, rng: np.random.Generator) -> Array:
    """The regret of each of so many pulls with one child. The policy learns from them."""
    regrets = np.empty(pulls)
    for pull in range(pulls):
        context = "setback" if rng.random() < child.population.setbacks else "behind"
        before, luck = float(rng.uniform(*_BEFORE)), float(rng.normal())
        strategy = policy.choose(name, context)
        policy.update(name, context, strategy, child.reward(context, strategy, before, luck), before)
        regrets[pull] = child.regret(context, strategy)
    return regrets


def compare(
    population: Population = SHARED_TASTE,
    policies: Iterable[str] = POLICIES,
    *,
    classes: int = 40,
    earlier: int = 30,
    children: int = 10,
    pulls: int = 6,
    earlier_pulls: int = 6,
    seed: int = 0,
) -> dict[str, Array]:
    """Each policy's regret, shaped (classes, children, pulls), on the children who follow the earlier ones.

    Every policy gets the same children, contexts and noise. Each new child starts from the policy as trained
    on the earlier ones. A class shares that training and a taste, so take intervals over classes.
    """
    if min(classes, children, pulls) < 1 or min(earlier, earlier_pulls, seed) < 0:
        raise InputError("a simulation needs at least one class, child and pull, and no negative number")
    regrets = {name: np.empty((classes, children, pulls)) for name in policies}
    for number in range(classes):
        drawn = draw_children(population, earlier + children, np.random.default_rng([seed, number, 0]))
        for name, table in regrets.items():
            policy, rng = (
                create_checked(name, seed=seed * classes + number),
                np.random.default_rng([seed, number, 1]),
            )
            for i, child in enumerate(drawn[:earlier]):
                play(policy, f"earlier {i}", child, earlier_pulls, rng)
            for i, child in enumerate(drawn[earlier:]):
                # Only a pooled policy carries anything over; a copy of the random one would repeat its draws.
                met = copy.deepcopy(policy) if pools_children(name) else policy
                table[number, i] = play(met, f"new {i}", child, pulls, rng)
    return regrets
