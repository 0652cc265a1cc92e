"""The learning component: what the four kinds of learning keep, and how an event feeds them."""

from collections.abc import Mapping

import msgspec

from emotion_core.flame.character import SELF, Parameters
from emotion_core.flame.conditioning import Conditioning
from emotion_core.flame.patterns import Patterns
from emotion_core.flame.reinforcement import QTable
from emotion_core.flame.values import ActionValues

_WAIT = ""  # the agent's action when it takes none
_PRIOR_TRIES = 2  # pseudo-counts of zero reward, which shrink the value of a rarely tried action


class Experience(msgspec.Struct):
    """All that an agent has learned."""

    conditioning: Conditioning = msgspec.field(default_factory=Conditioning)
    impacts: dict[str, QTable] = {}  # by goal; a state is the last event that was not the agent's doing
    patterns: Patterns = msgspec.field(default_factory=Patterns)
    values: ActionValues = msgspec.field(default_factory=ActionValues)
    helpfulness: ActionValues = msgspec.field(default_factory=ActionValues)  # of each other agent's actions
    state: str = ""
    action: str = _WAIT  # the agent's own, since that state

    def restart(self) -> None:
        """Begin a new episode: forget the last state and action, and keep what was learned."""
        self.state, self.action = "", _WAIT
        self.patterns.restart()

    def foreseen(self, event: str, by: str, goal: str, mood: float, bias: float) -> float:
        """The impact on a goal that is expected to follow an event, beyond its own."""
        table = self.impacts.get(goal)
        if table is None:
            return 0.0
        state = self.state if by == SELF else event
        values = [
            table.value(state, action, mood, bias) * tries / (tries + _PRIOR_TRIES)
            for action, tries in table.tries(state).items()
            if by != SELF or action == event
        ]
        return table.discount * max(values, default=0.0)

    def learn(
        self, event: str, by: str, impacts: Mapping[str, float], feedback: float | None, constants: Parameters
    ) -> None:
        """Take in an event with its direct impact on every goal."""
        if by == SELF:
            self.action = event
            return
        if feedback is not None and self.action != _WAIT and (feedback or by == constants.user):
            self.values.observe(self.action, feedback)
        for goal, impact in impacts.items():
            table = self.impacts.setdefault(goal, QTable())
            table.discount = constants.discount
            table.observe(self.state, self.action, impact, event)
        if by == constants.user:
            self.patterns.observe(event)
        self.state, self.action = event, _WAIT
