"""What another policy would have earned, estimated from recordings of random choices."""

import collections
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

import buddy_types as bt
from behaviour.policies import Policy
from behaviour.policies.catalogue import create_checked
from buddy_types.registry import POLICIES, STRATEGIES, PartFactory
from companion.bags.recording import Recording

_RESAMPLES = 2000
_ENOUGH_CHILDREN = 5


@dataclass(frozen=True)
class Decision:
    """One logged choice, and its reward."""

    child: str
    act: bt.Act
    reward: float


@dataclass(frozen=True)
class Estimate:
    """A policy's mean reward for each decision."""

    policy: str
    value: float
    low: float  # the 95% interval
    high: float
    logged: float  # the mean reward that the recorded choices earned
    decisions: int
    effective_decisions: float
    children: int
    resampled: str  # children, or decisions if there are too few children


def decisions(recording: Recording) -> Iterator[Decision]:
    """The rewarded choices of a recording, in which every available strategy must have had a chance."""
    starts: dict[int, bt.GameStart] = {}
    acts: dict[tuple[int, int], bt.Act] = {}
    rewards: dict[tuple[int, int], float] = {}
    for message in recording.messages(bt.GameStart, bt.Act, bt.Reward):
        if isinstance(message, bt.GameStart):
            starts[message.game] = message
        elif isinstance(message, bt.Act) and message.strategy and not message.overridden:
            acts[message.game, message.turn] = message
        elif isinstance(message, bt.Reward) and message.reward is not None:
            rewards[message.game, message.turn] = message.reward
    for (game, turn), act in acts.items():
        if game not in starts or min(act.probabilities, default=0) <= 0:
            raise bt.InputError(
                f"{recording.path} has no overlap: its policy, such as UCB1, gave some strategies no chance, "
                "so nothing can be said of them. Record with --condition random_empathic. "
                "`--estimate` with no policy gives each strategy's effect, and needs no overlap"
            )
        if (game, turn) in rewards:
            yield Decision(starts[game].setup.child, act, rewards[game, turn])


def _weights(policy: Policy | None, name: str, logged: Sequence[Decision]) -> list[float]:
    """The importance weight of each logged choice. A policy is updated with each reward in turn."""
    weights = []
    for decision in logged:
        act = decision.act
        assert act.strategy is not None
        chosen = act.available.index(act.strategy)
        if policy:
            chance = policy.probabilities(decision.child, act.context, act.available)[act.strategy]
            policy.update(decision.child, act.context, act.strategy, decision.reward, before=act.valence)
        else:
            chance = float(act.strategy == name) if name in act.available else 1 / len(act.available)
        weights.append(chance / act.probabilities[chosen])
    return weights


def estimate(name: str, logged: Sequence[Decision], factory: PartFactory | None = None) -> Estimate:
    """Self-normalised importance sampling, with a bootstrap over whole children.

    `name` is a policy, or a strategy, which stands for always choosing that one.
    """
    strategies = tuple(dict.fromkeys([*bt.STRATEGIES, *(s for d in logged for s in d.act.available)]))
    if name not in (*POLICIES, *STRATEGIES, *strategies):
        raise POLICIES.unknown(name, (*STRATEGIES, *strategies))
    policy = create_checked(name, 0, strategies, factory) if name in POLICIES else None
    if (
        policy is None
        and not any(name in decision.act.available for decision in logged)
        and name not in bt.STRATEGIES
    ):
        raise bt.InputError(f"{name} was never available in these recordings, so nothing can be said of it")
    if len(logged) < 2:
        raise bt.InputError("the recordings hold fewer than two rewarded strategies; rewards need a face")
    weights, rewards = (
        np.array(_weights(policy, name, logged)),
        np.array([decision.reward for decision in logged]),
    )
    if np.count_nonzero(weights) < 2:
        raise bt.InputError(f"fewer than two recorded choices agree with {name}: record more games")
    children = collections.Counter(decision.child for decision in logged)
    by_child = len(children) >= _ENOUGH_CHILDREN
    groups = (
        np.unique([d.child for d in logged], return_inverse=True)[1] if by_child else np.arange(len(logged))
    )
    earned, weighed = np.bincount(groups, weights * rewards), np.bincount(groups, weights)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(earned), size=len(earned)) for _ in range(_RESAMPLES))
    values = [earned[draw].sum() / total for draw in draws if (total := weighed[draw].sum()) > 0]
    low, high = np.percentile(values, [2.5, 97.5])
    return Estimate(
        policy=name,
        value=float(earned.sum() / weighed.sum()),
        low=float(low),
        high=float(high),
        logged=float(rewards.mean()),
        decisions=len(logged),
        effective_decisions=float(weights.sum() ** 2 / (weights**2).sum()),
        children=len(children),
        resampled="children" if by_child else "decisions",
    )
