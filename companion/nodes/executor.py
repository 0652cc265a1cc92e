"""Serves the graph's own topics and deadlines for all the nodes of a process.

rclpy's executor gathers every service, timer and event of every node anew for each message, which costs
more than a millisecond a hop here. A reaction takes seven hops, so these subscriptions get a wait set of
their own. The executor, in another thread, still serves parameters, /clock and the drivers' topics.
"""

import logging
import os
import time
from collections.abc import Callable, Sequence
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.impl.implementation_singleton import rclpy_implementation

import buddy_types as bt
from companion.graph import heartbeat, run_folder
from companion.nodes import topics
from companion.nodes.base import BuddyNode

_BEAT_SECONDS = 1.0
_EAGER_SECONDS, _EAGER_BEAT_SECONDS = 3.0, 0.1  # just after the start, while others wait to hear of us
_LONGEST_WAIT = 0.25  # so that a signal, or a flag from another thread, is soon seen
_REPLAY_WAIT = 0.02  # /clock may run at any rate

log = logging.getLogger(__name__)


class Pump:
    """One thread's loop over some nodes, in the order given."""

    def __init__(self, nodes: Sequence[BuddyNode]) -> None:
        self._nodes = nodes
        self._inlets = [(node, *inlet) for node in nodes for inlet in node.inlets]
        self._wait_set = rclpy_implementation.WaitSet(
            len(self._inlets), 0, 0, 0, 0, 0, nodes[0].context.handle
        )
        self._diagnostics = nodes[0].create_publisher(DiagnosticArray, topics.DIAGNOSTICS, topics.FRESH)
        self._started = self._next_beat = time.monotonic()
        self._told: set[tuple[str, type]] = set()

    def _call(self, node: BuddyNode, method: Callable[..., None], *arguments: Any) -> None:
        """A fault in one node, or one bad message, must not take the process down."""
        try:
            with node.turnstile:
                method(*arguments)
        except Exception as error:
            if (node.spec.name, type(error)) not in self._told:
                self._told.add((node.spec.name, type(error)))
                log.error("%s: %s", node.spec.name, error, exc_info=not isinstance(error, bt.BuddyError))

    def _beat(self) -> None:
        heartbeat.beat(run_folder.current(), os.getpid())
        healths = []
        for node in self._nodes:
            level, text = node.health()
            healths.append(bt.Health(node=node.spec.name, level=level, text=text))
        array = topics.to_diagnostics(healths)
        array.header.stamp = self._nodes[0].get_clock().now().to_msg()
        self._diagnostics.publish(array)

    def turn(self, longest: float = _LONGEST_WAIT) -> bool:
        """Wait for messages or the next deadline, and serve what is ready. Says if a message came."""
        wait = min(longest, self._next_beat - time.monotonic())
        now = self._nodes[0].now()
        for node in self._nodes:
            if (due := node.deadline()) is not None:
                wait = min(wait, due - now, _REPLAY_WAIT if node.settings.run.replay else wait)

        wait_set = self._wait_set
        wait_set.clear_entities()
        for _, subscription, _ in self._inlets:
            wait_set.add_subscription(subscription.handle)
        wait_set.wait(max(0, int(wait * 1e9)))
        ready = set(wait_set.get_ready_entities("subscription"))
        for node, subscription, handler in self._inlets:
            if subscription.handle.pointer in ready and (
                taken := subscription.handle.take_message(subscription.msg_type, True)
            ):
                self._call(node, handler, taken[0])

        now = self._nodes[0].now()
        for node in self._nodes:
            if (due := node.deadline()) is not None and due <= now:
                self._call(node, node.wake)
        if time.monotonic() >= self._next_beat:
            eager = time.monotonic() < self._started + _EAGER_SECONDS
            self._next_beat = time.monotonic() + (_EAGER_BEAT_SECONDS if eager else _BEAT_SECONDS)
            self._call(self._nodes[0], self._beat)
        return bool(ready)
