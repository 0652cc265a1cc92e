"""Internal states raise goals, and goals call for actions."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from emotion_core.cognition.errors import CognitionError
from emotion_core.cognition.expert import KnowledgeBase


class InternalStates:
    """Named levels from 0 to 1, such as tiredness. Personality is how fast each one drifts."""

    def __init__(self, levels: Mapping[str, float], drift: Mapping[str, float] | None = None) -> None:
        self._levels = dict.fromkeys(levels, 0.0)
        self._drift = dict(drift or {})
        self.change(levels)
        self.elapse(0.0)  # refuses a drift for an unknown state

    def __getitem__(self, name: str) -> float:
        if name not in self._levels:
            raise CognitionError(f"there is no internal state {name!r}; there are {', '.join(self._levels)}")
        return self._levels[name]

    def change(self, amounts: Mapping[str, float]) -> None:
        """Raise or lower states, within their range."""
        if not all(map(math.isfinite, amounts.values())):
            raise CognitionError(f"internal states change by finite amounts, not {dict(amounts)}")
        self._levels |= {name: min(1.0, max(0.0, self[name] + amount)) for name, amount in amounts.items()}

    def elapse(self, duration: float) -> None:
        """Let time pass."""
        self.change({name: speed * duration for name, speed in self._drift.items()})


@dataclass(frozen=True)
class Goal:
    """Something to want once a state reaches a threshold."""

    name: str
    state: str
    threshold: float = 0.5
    priority: float = 1.0  # urgency is this times the state's level
    requires: tuple[str, ...] = ()  # statements that must be known to hold


@dataclass(frozen=True)
class Action:
    """One way to reach a goal."""

    name: str
    goal: str
    effects: Mapping[str, float] = field(default_factory=dict)  # on internal states
    requires: tuple[str, ...] = ()
    cost: float = 0.0


class GoalEngine:
    """Chooses the goals that the internal states raise."""

    def __init__(self, goals: Iterable[Goal]) -> None:
        self.goals = tuple(goals)

    def raised(self, states: InternalStates, base: KnowledgeBase) -> list[Goal]:
        """The goals that are active, most urgent first."""
        active = [
            goal
            for goal in self.goals
            if states[goal.state] >= goal.threshold and all(map(base.truth, goal.requires))
        ]
        return sorted(active, key=lambda goal: -goal.priority * states[goal.state])


class ActionEngine:
    """Chooses the action for a goal."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = tuple(actions)

    def choose(self, goals: Iterable[Goal], base: KnowledgeBase) -> Action | None:
        """For the first goal with a possible action, the action that relieves its state most for its cost."""
        for goal in goals:
            possible = [a for a in self.actions if a.goal == goal.name and all(map(base.truth, a.requires))]
            if possible:
                return min(possible, key=lambda action: action.cost + action.effects.get(goal.state, 0.0))
        return None

    def act(self, goals: Iterable[Goal], states: InternalStates, base: KnowledgeBase) -> Action | None:
        """Choose an action, and apply its effects to the states."""
        action = self.choose(goals, base)
        if action:
            states.change(action.effects)
        return action
