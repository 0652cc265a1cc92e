"""Values of actions, from the feedback that followed them."""

import msgspec

from emotion_core.checks import within
from emotion_core.saved import Count, Number


class ActionValues(msgspec.Struct):
    """For each action, the count and the mean of its feedback."""

    actions: dict[str, tuple[Count, Number]] = {}

    def observe(self, action: str, feedback: float) -> None:
        """Record the feedback that came straight after an action."""
        count, mean = self.actions.get(action, (0, 0.0))
        self.actions[action] = (count + 1, mean + (within("feedback", feedback) - mean) / (count + 1))

    def value(self, action: str) -> float | None:
        """The mean feedback on an action; none if it never had any."""
        return self.actions[action][1] if action in self.actions else None
