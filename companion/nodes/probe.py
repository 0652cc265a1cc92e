"""A short-lived node for `doctor`: `python -m companion.nodes.probe JOB TOPIC` prints a count."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import rclpy
from chess_buddy import msg

_DISCOVERY_SECONDS = 4.0
_ECHO_SECONDS = 20.0  # the other process may be slow to start


def _spin_until(node: Any, count: Callable[[], int], seconds: float) -> int:
    limit = time.monotonic() + seconds
    while not count() and time.monotonic() < limit:
        rclpy.spin_once(node, timeout_sec=0.05)
    return count()


def probe(job: str, topic: str) -> int:
    """Count a topic's `publishers` or `subscribers`, `echo` a topic, or count the `echoes` that come back."""
    node = rclpy.create_node(f"_doctor_{os.getpid()}", enable_rosout=False, start_parameter_services=False)
    if job in ("publishers", "subscribers"):
        name = topic if topic.startswith("/") else f"/buddy/{topic}"
        return _spin_until(node, lambda: getattr(node, f"count_{job}")(name), _DISCOVERY_SECONDS)
    if job == "echo":
        node.create_subscription(
            msg.Move, topic, node.create_publisher(msg.Move, f"{topic}_back", 1).publish, 1
        )
        return _spin_until(node, lambda: 0, _ECHO_SECONDS)
    heard: list[Any] = []
    node.create_subscription(msg.Move, f"{topic}_back", lambda move: heard.append(move.uci), 1)
    publisher = node.create_publisher(msg.Move, topic, 1)
    node.create_timer(0.1, lambda: publisher.publish(msg.Move(uci="e2e4")))
    return _spin_until(node, lambda: heard.count("e2e4"), _ECHO_SECONDS)


if __name__ == "__main__":
    rclpy.init(args=[])
    print(probe(sys.argv[1], sys.argv[2]), flush=True)
    os._exit(0)  # DDS can hang the interpreter's teardown
