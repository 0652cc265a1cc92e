"""ros2 launch chess_buddy robot.launch.py child:=Ana; --show-args lists the rest."""

from typing import Any

from companion.cli.launch_file import describe


def generate_launch_description() -> Any:
    return describe("robot")
