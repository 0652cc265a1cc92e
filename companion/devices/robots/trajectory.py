"""Any ros2_control robot, through its joint trajectory controller."""

import time
from collections.abc import Iterable, Sequence
from typing import Protocol

from companion.devices.robots.body import Body
from companion.devices.robots.driver import NewController
from companion.devices.robots.motion import STEP

Waypoint = tuple[float, Sequence[float]]  # seconds from now, and each joint's position

_STEPS_A_POINT = 2
_CUBIC_PEAK = 1.5  # a cubic from standstill to standstill peaks at this times its mean speed


class Topics(Protocol):
    """The ROS side of this driver, which the node provides."""

    def listeners(self) -> int:
        """How many subscribe to the trajectories."""

    def publish_trajectory(self, points: Sequence[Waypoint]) -> None:
        """Send a trajectory that starts now and replaces any other."""

    def publish_state(self, positions: Sequence[float]) -> None:
        """Tell where the joints are."""


class TrajectoryController:
    """Sends one whole trajectory for each change of course, and the joint states as it runs."""

    is_streamed = False

    def __init__(self, body: Body, topics: Topics) -> None:
        self._body, self._topics = body, topics
        self._positions: Sequence[float] = body.rest
        self._listeners = 0

    def connect(self) -> list[float]:
        self._listeners, self._positions = self._topics.listeners(), self._body.rest
        if self._listeners:  # the joint positions are unknown, so allow time for the longest move
            joints = self._body.joints.values()
            longest = max(max(j.max - j.rest, j.rest - j.min) / j.speed for j in joints)
            seconds = max(_CUBIC_PEAK * longest, STEP)
            self._topics.publish_trajectory([(seconds, self._body.rest)])
            time.sleep(seconds)
        return self._body.rest

    def move(self, positions: Sequence[float], plan: Iterable[Sequence[float]] | None) -> None:
        if plan is not None:
            self._count_listeners()
            steps = list(enumerate([positions, *plan], start=1))
            kept = steps[::-_STEPS_A_POINT][::-1]
            self._topics.publish_trajectory([(count * STEP, step) for count, step in kept])
        if positions != self._positions:
            self._positions = positions
            self._topics.publish_state(positions)

    def leave(self, positions: Sequence[float], seconds: float) -> None:
        pass  # the controller has the whole plan already

    def check(self) -> str:
        self._count_listeners()
        self._topics.publish_state(self._positions)
        advice = "start the robot's joint_trajectory_controller, or set robot.topic"
        return "" if self._listeners else f"nothing listens on {self._body.topic}: {advice}"

    def close(self) -> None:
        pass

    def _count_listeners(self) -> None:
        before, self._listeners = self._listeners, self._topics.listeners()
        if self._listeners > before:
            raise NewController
