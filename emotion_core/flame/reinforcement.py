"""Q-learning of what events lead to, in a world where the user answers unpredictably."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from emotion_core.checks import within
from emotion_core.saved import Count


def expected_value(
    outcomes: Sequence[tuple[float, float]], mood: float = 0.0, bias: float = 0.0, *, printed: bool = False
) -> float:
    """The mean of (probability, value) outcomes, with those that match the mood 1 + bias times as likely.

    As printed, they may become more than certain, and the rest get a negative probability. By default
    they stop at certainty.
    """
    within("mood", mood)
    within("bias", bias, 0)
    match = rest = match_value = rest_value = 0.0
    for probability, value in outcomes:
        weighted = within("probability", probability, 0, 1) * within("value", value)
        if value * mood > 0:
            match, match_value = match + probability, match_value + weighted
        else:
            rest, rest_value = rest + probability, rest_value + weighted
    if not match or not rest:
        return match_value + rest_value
    boost = 1 + bias if printed else min(1 + bias, 1 / match)
    alpha = (1 - boost * match) / rest
    return boost * match_value + alpha * rest_value


class _Entry(msgspec.Struct, array_like=True):
    reward: Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)] = 0.0  # the mean
    q: Annotated[float, msgspec.Meta(ge=-1e10, le=1e10)] = 0.0
    outcomes: dict[str, Count] = {}


class QTable(msgspec.Struct):
    """The long-run reward of each action in each state, for one goal."""

    discount: Annotated[float, msgspec.Meta(ge=0, le=0.999)] = 0.5
    states: dict[str, dict[str, _Entry]] = {}

    def observe(self, state: str, action: str, reward: float, next_state: str) -> None:
        """Learn from one transition."""
        reward = within("reward", reward, -1e6, 1e6)
        entry = self.states.setdefault(state, {}).setdefault(action, _Entry())
        entry.outcomes[next_state] = entry.outcomes.get(next_state, 0) + 1
        entry.reward += (reward - entry.reward) / sum(entry.outcomes.values())
        entry.q = self.value(state, action)

    def value(self, state: str, action: str, mood: float = 0.0, bias: float = 0.0) -> float:
        """Q(state, action), as it looks in a mood; 0 if it was never tried."""
        entry = self.states.get(state, {}).get(action)
        if entry is None:
            return 0.0
        total = sum(entry.outcomes.values())
        outcomes = [(count / total, self._best(following)) for following, count in entry.outcomes.items()]
        return entry.reward + self.discount * expected_value(outcomes, mood, bias)

    def tries(self, state: str) -> dict[str, int]:
        """How often each action was tried in a state."""
        return {action: sum(entry.outcomes.values()) for action, entry in self.states.get(state, {}).items()}

    def _best(self, state: str) -> float:
        return max([entry.q for entry in self.states.get(state, {}).values()], default=0.0)
