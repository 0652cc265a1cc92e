"""Runs the nodes of one seat on rclpy's own executor, and reports their health."""

import logging
import os
import time
from collections.abc import Sequence

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor

import buddy_types as bt
from companion.graph import heartbeat, run_folder
from companion.nodes import topics
from companion.nodes.base import BuddyNode

_BEAT_SECONDS = 1.0
_EAGER_SECONDS, _EAGER_BEAT_SECONDS = 3.0, 0.1  # just after the start, while others wait to hear of us
_LONGEST_WAIT = 0.25  # so that a signal, or a flag from another thread, is soon seen
_QUIET_SECONDS, _SETTLE_SECONDS = 0.02, 3.0


class SeatExecutor:
    """An executor looks at all its nodes' entities on every wait, so each seat has one of its own."""

    def __init__(self, nodes: Sequence[BuddyNode]) -> None:
        self._nodes, self._started = nodes, time.monotonic()
        self._told: set[type] = set()
        self._executor = SingleThreadedExecutor()
        self._diagnostics = nodes[0].create_publisher(DiagnosticArray, topics.DIAGNOSTICS, topics.FRESH)
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._beats = nodes[0].create_timer(_EAGER_BEAT_SECONDS, self._beat, clock=steady)
        for node in nodes:
            node.schedule()
            self._executor.add_node(node)

    def spin_once(self, seconds: float = _LONGEST_WAIT) -> None:
        """Run one callback. A fault in one node, or one bad message, must not take the process down."""
        try:
            self._executor.spin_once(seconds)
        except Exception as error:
            if type(error) not in self._told:
                self._told.add(type(error))
                logging.getLogger(__name__).error("%s", error, exc_info=not isinstance(error, bt.BuddyError))

    def settle(self) -> None:
        """The run is ending: take the messages that are on their way, and wait for each node to be ready."""
        began = time.monotonic()
        while (now := time.monotonic()) < began + _SETTLE_SECONDS:
            quiet = now > max(began, *(node.heard_at for node in self._nodes)) + _QUIET_SECONDS
            if quiet and all(node.settled() for node in self._nodes):
                return
            self.spin_once(_QUIET_SECONDS)

    def _beat(self) -> None:
        if time.monotonic() > self._started + _EAGER_SECONDS:
            self._beats.timer_period_ns = int(_BEAT_SECONDS * 1e9)
        heartbeat.beat(run_folder.current(), os.getpid())
        healths = {node.spec.name: node.health() for node in self._nodes}
        array = topics.to_diagnostics(self._nodes[0].seat.namespace, healths)
        array.header.stamp = self._nodes[0].get_clock().now().to_msg()
        self._diagnostics.publish(array)
