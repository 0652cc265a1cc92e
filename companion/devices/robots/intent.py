"""The face's target motion over time, with every incoming value clamped to a safe range."""

import math
from dataclasses import dataclass, replace

import buddy_types as bt
from companion.devices.robots.body import POSE_JOINTS

_BLINK_SECONDS = 0.22
_LONGEST_MOVE = 5.0
_LONGEST_SENTENCE = 60.0
_NEUTRAL = (0.0,) * len(POSE_JOINTS)


def _within(value: float, low: float, high: float, otherwise: float = 0.0) -> float:
    return min(max(value, low), high) if math.isfinite(value) else otherwise


@dataclass(frozen=True)
class Intent:
    """An interpolation between two poses, with a blink and lip motion overlaid."""

    origin: tuple[float, ...] = _NEUTRAL
    goal: tuple[float, ...] = _NEUTRAL
    began: float = -math.inf
    seconds: float = 0.0
    blinked: float = -math.inf
    lips: tuple[float, ...] = ()
    lips_began: float = -math.inf
    lips_rate: float = 1.0

    @property
    def ends(self) -> float:
        """When nothing changes any more."""
        spoken = self.lips_began + len(self.lips) / self.lips_rate
        return max(self.began + self.seconds, self.blinked + _BLINK_SECONDS, spoken)

    def showing(self, expression: bt.Expression, t: float) -> "Intent":
        """Move to the expression's pose, starting from the pose at time `t`."""
        return replace(
            self,
            origin=self._pose(t),
            goal=tuple(_within(getattr(expression.pose, name), -1, 1) for name in POSE_JOINTS),
            began=t,
            seconds=_within(expression.seconds, 0, _LONGEST_MOVE, otherwise=1.0),
            blinked=t if expression.blink else self.blinked,
        )

    def speaking(self, lips: bt.Lips, t: float) -> "Intent":
        """Mouth a sentence that began at `t`, in place of any other."""
        rate = _within(lips.rate, 1, 200, otherwise=25.0)
        openness = tuple(_within(value, 0, 1) for value in lips.openness[: int(_LONGEST_SENTENCE * rate)])
        return replace(self, lips=openness, lips_began=t, lips_rate=rate)

    def resting(self, t: float, seconds: float) -> "Intent":
        """Head for rest, with the mouth shut."""
        return Intent(origin=self._pose(t), began=t, seconds=seconds)

    def sources(self, t: float) -> dict[str, float]:
        """The value of everything that a joint can follow."""
        frame = (t - self.lips_began) * self.lips_rate
        return {
            **dict(zip(POSE_JOINTS, self._pose(t), strict=True)),
            "speech": self.lips[int(frame)] if 0 <= frame < len(self.lips) else 0.0,
            "blink": float(self.blinked <= t < self.blinked + _BLINK_SECONDS),
        }

    def _pose(self, t: float) -> tuple[float, ...]:
        if t >= self.began + self.seconds:
            return self.goal
        done = max(0.0, t - self.began) / self.seconds if self.seconds else 0.0
        eased = done * done * (3 - 2 * done)
        return tuple(a + (b - a) * eased for a, b in zip(self.origin, self.goal, strict=True))
