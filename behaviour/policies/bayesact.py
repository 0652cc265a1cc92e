"""BayesAct's planner picks the strategy, from its belief about who the child takes herself to be."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from behaviour.appraisal.bayesact_roles import Triple, Vector, load_roles
from behaviour.appraisal.model import GameEvent
from behaviour.policies.policy import Policy
from buddy_types import Valence
from buddy_types.turns import TurnState
from emotion_core.act import Agent, Application, Particles, Planner

# It looks to the child's answer. The wide exploration values every strategy, and not only the best.
_PLANNER = Planner(simulations=24, depth=2, behaviours=1, exploration=50.0, resolution=100.0, batch=200)
_CHEER = 0.5  # the reward for a unit of the child's evaluation or potency, in units of deflection
_REWARD_WEIGHT = 6.0  # the same for a unit of valence that a strategy has brought this child
_PRIOR_PULLS = 2  # of no advantage, which shrink the mean reward of a rarely tried strategy
_TEMPERATURE = 0.3  # a strategy whose value is this much lower is chosen e times less often
_CONFIDENT = {"setback": 3, "behind": 1}  # of four children, when only the context is known


class _Helping(Application):
    """Each strategy is a behaviour of the buddy's. The task is a child who feels good and able."""

    def __init__(self, strategies: Sequence[str]) -> None:
        self.actions = strategies

    def behaviour(self, action: Hashable) -> Triple:
        roles = load_roles()
        return roles.strategies.get(str(action), roles.manners["warm"])

    def reward(self, particles: Particles, action: Hashable) -> Vector:
        cheer: Vector = _CHEER * particles.transients[:, 6:8].sum(axis=1)
        return cheer


def _agent(strategies: Sequence[str], confident: int, seed: int) -> Agent:
    """A helper who thinks that so many children of four are confident, and the rest discouraged."""
    roles = load_roles()
    guesses = [roles.confident] * confident + [roles.discouraged] * (4 - confident)
    return Agent(
        roles.helper.identity, np.array(guesses), roles.filter, application=_Helping(strategies), seed=seed
    )


def _plan(agent: Agent, seed: int) -> dict[str, float]:
    return {str(plan.action): plan.value for plan in _PLANNER.plans(agent, seed)}


@cache
def _plan_unseen(strategies: tuple[str, ...], context: str) -> dict[str, float]:
    """The plan for a child whose moves it has not seen, as in a simulation."""
    return _plan(_agent(strategies, _CONFIDENT[context], 0), 0)


@dataclass
class _Child:
    rewards: dict[str, list[float]] = field(default_factory=dict)  # by strategy
    belief: Agent | None = None  # from her first move
    moves: int = 0
    strategy: str = ""  # chosen since her last move
    values: dict[str, float] | None = None  # the plan for the present belief


class BayesActPolicy(Policy):
    """Has a belief of its own, so it works with any appraisal model. Rewards add to the planner's values."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._rng = random.Random(seed)
        self._children: dict[str, _Child] = {}

    def begin_game(self, child: str, games: int) -> None:
        """Start a new belief, and keep the rewards."""
        self._children[child] = _Child(self._child(child).rewards)

    def observe(self, child: str, turn: TurnState) -> None:
        """Update the belief with what the buddy last did, and with the child's move and face."""
        known, roles = self._child(child), load_roles()
        valence = turn.valence or Valence(purpose="turn", p=0.5)
        event = GameEvent(
            kind="child_move",
            t=0.0,
            competitive=False,
            situation=turn.judged,
            valence=valence.p,
            face=valence.face,
        )
        behaviour = roles.helper.child_behaviour(event)
        if behaviour is None or not np.isfinite(behaviour).all():
            return
        belief = known.belief = known.belief or _agent(self.strategies, 2, self.seed)
        belief.act(belief.application.behaviour(known.strategy) or roles.manners["warm"])
        belief.observe(behaviour)
        known.moves, known.strategy, known.values = known.moves + 1, "", None

    def confidence(self, child: str) -> float:
        """The belief, from 0 to 1, that the child is nearer a confident player than a discouraged one."""
        belief = self._child(child).belief
        return 0.5 if belief is None else load_roles().confidence(belief)

    def _child(self, child: str) -> _Child:
        return self._children.setdefault(child, _Child())

    def _choose(self, child: str, context: str, offered: tuple[str, ...]) -> str:
        chances = self._probabilities(child, context, offered)
        self._child(child).strategy = self._rng.choices(offered, list(chances.values()))[0]
        return self._child(child).strategy

    def _probabilities(self, child: str, context: str, offered: tuple[str, ...]) -> dict[str, float]:
        known = self._child(child)
        if known.belief is not None and known.values is None:
            known.values = _plan(known.belief, abs(self.seed) + known.moves)
        planned = known.values or _plan_unseen(self.strategies, context)
        usual = sum(map(sum, known.rewards.values())) / max(1, sum(map(len, known.rewards.values())))
        values = np.array([planned.get(strategy, min(planned.values())) for strategy in offered])
        for index, strategy in enumerate(offered):
            rewards = known.rewards.get(strategy, [])
            values[index] += (
                _REWARD_WEIGHT * (sum(rewards) - usual * len(rewards)) / (len(rewards) + _PRIOR_PULLS)
            )
        weights = np.exp((values - values.max()) / _TEMPERATURE)
        return dict(zip(offered, (weights / weights.sum()).tolist(), strict=True))

    def _learn(self, child: str, context: str, strategy: str, reward: float, before: float) -> None:
        self._child(child).rewards.setdefault(strategy, []).append(reward)
