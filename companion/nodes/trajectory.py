"""The ROS side of the `trajectory` driver: a controller's input, and the joint states."""

from collections.abc import Sequence

from rclpy.duration import Duration
from rclpy.exceptions import InvalidTopicNameException
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

import buddy_types as bt
from companion.devices.robots.body import Body
from companion.devices.robots.trajectory import TrajectoryController, Waypoint
from companion.nodes.base import BuddyNode


def trajectory_controller(body: Body, node: BuddyNode) -> TrajectoryController:
    """The driver of a body behind a `joint_trajectory_controller`."""
    return TrajectoryController(body, _ControllerTopics(node, body))


class _ControllerTopics:
    """A trajectory controller's input, and the joint states."""

    def __init__(self, node: BuddyNode, body: Body) -> None:
        self._names, self._clock = list(body.joints), node.get_clock()
        try:
            self._trajectories = node.create_publisher(JointTrajectory, body.topic, 10)
        except (InvalidTopicNameException, ValueError):
            raise bt.InputError(f"{body.topic!r} is no ROS topic name: set robot.topic") from None
        wanted = node.settings.robot.joint_states
        self._states = node.create_publisher(JointState, "/joint_states", 10) if wanted else None

    def listeners(self) -> int:
        return int(self._trajectories.get_subscription_count())

    def publish_trajectory(self, points: Sequence[Waypoint]) -> None:
        # With no stamp it starts on arrival. Between points with no velocities the controller goes in a
        # straight line, which cannot overshoot. A single point gets zero velocities, so that it is eased.
        trajectory = JointTrajectory(joint_names=self._names)
        trajectory.points = [
            JointTrajectoryPoint(
                positions=list(positions),
                velocities=[0.0] * len(positions) if len(points) == 1 else [],
                time_from_start=Duration(seconds=seconds).to_msg(),
            )
            for seconds, positions in points
        ]
        self._trajectories.publish(trajectory)

    def publish_state(self, positions: Sequence[float]) -> None:
        if self._states is not None:
            state = JointState(name=self._names, position=list(positions))
            state.header.stamp = self._clock.now().to_msg()
            self._states.publish(state)
