"""The robot node: expressions on a physical body."""

import buddy_types as bt
from companion.devices.robots.robot import Robot, configured_body, create_driver
from companion.nodes.base import BuddyNode, Level
from companion.seat.seat import Seat


class RobotNode(BuddyNode):
    """Moves the body that `robot.body` names. If its driver is a plug-in that cannot start, nothing moves."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("robot", seat)
        body = configured_body(self.settings.robot)
        self._robot, self._fault = None, ""
        try:
            driver = create_driver(body, self.settings, self)
            self._robot = Robot(body, driver, self.settings.robot.silence)
        except bt.PluginError as error:
            self._fault = f"{error}. The game goes on without the robot"

    def receive(self, message: bt.Message) -> None:
        if self._robot:
            self._robot.take(message, age=self.now() - message.t if message.stamp.source else 0.0)

    def health(self) -> tuple[Level, str]:
        return (self._robot.health.level, self._robot.health.text) if self._robot else ("error", self._fault)

    def close(self) -> None:
        if self._robot:
            self._robot.close()
