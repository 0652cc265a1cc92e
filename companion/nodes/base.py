"""What every node shares: its topics and parameters, from the wiring and the settings."""

import dataclasses
import functools
import threading
import time
from collections.abc import Callable
from typing import Any, Literal

from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType
from rclpy.node import Node

import buddy_types as bt
from companion.graph import run_folder
from companion.graph.live_stage import DuplicateFilter
from companion.graph.messages.convert import to_wire
from companion.graph.wiring import NODES, REQUESTS
from companion.nodes import topics
from companion.seat.seat import Seat
from companion.settings.keys import find_key, flatten

try:
    from rclpy.event_handler import PublisherEventCallbacks, SubscriptionEventCallbacks
except ImportError:  # Humble
    from rclpy.qos_event import PublisherEventCallbacks, SubscriptionEventCallbacks

Level = Literal["ok", "warn", "error", "starting"]
Handler = Callable[[bytes], None]

_LONGEST_TIMER = 3600.0  # seconds; a later deadline is looked at again then


class BuddyNode(Node):
    """A node of one seat. Override `receive`, `health` and `close`; `deadline` and `wake` for a timeout."""

    def __init__(self, name: str, seat: Seat) -> None:
        super().__init__(name, namespace=seat.namespace, enable_rosout=False)
        self.seat, self.settings, self.spec = seat, seat.settings, NODES[name]
        self.done = False  # set it to end the whole run
        self.failed = False  # and this, if the run did not do its job
        self.heard_at = 0.0  # when a message last came, on the monotonic clock
        self._seen = DuplicateFilter()
        self._sending = threading.Lock()
        self._seq = 0
        self._scheduled: float | None = None
        clock = self.get_clock() if self.settings.run.replay else Clock(clock_type=ClockType.STEADY_TIME)
        self._alarm = self.create_timer(1.0, self._on_alarm, clock=clock)
        self._alarm.cancel()
        self._by_kind = {
            kind: self.create_publisher(
                topics.ros_type(kind),
                seat.topic(kind),
                topics.LATCHED,
                event_callbacks=PublisherEventCallbacks(use_default_callbacks=False),
            )
            for kind in self.outputs()
        }
        for kind in self.spec.subscribes:
            self.listen(kind)
        for key, value in flatten(self.settings).items():
            if key.partition(".")[0] in self.spec.sections and key != "web.token":
                descriptor = ParameterDescriptor(
                    description=find_key(key).meta.description or "", read_only=True
                )
                self.declare_parameter(key, value, descriptor, True)

    def outputs(self) -> tuple[type[bt.Message], ...]:
        return self.spec.publishes

    def subscribe(self, ros_type: Any, topic: str, qos: Any, handler: Handler) -> None:
        """Hand a topic's serialised messages to a handler."""

        def callback(data: bytes) -> None:
            self.heard_at = time.monotonic()
            try:
                handler(data)
            finally:
                self.schedule()

        # rclpy's handlers for QoS events would double the entities that the executor looks at on every wait.
        events = SubscriptionEventCallbacks(use_default_callbacks=False)
        self.create_subscription(ros_type, topic, callback, qos, event_callbacks=events, raw=True)

    def listen(self, kind: type) -> None:
        """Subscribe to one kind of message.

        Our own nodes' messages are latched, so that none is missed. A latched subscription does not hear a
        volatile publisher, so other programs' requests come through a second one.
        """
        if kind is bt.Health:
            self.subscribe(DiagnosticArray, topics.DIAGNOSTICS, topics.FRESH, self._on_diagnostics)
            return
        subscribe = functools.partial(self.subscribe, topics.ros_type(kind), self.seat.topic(kind))
        on_data = functools.partial(self._on_data, kind)
        if kind in REQUESTS:
            subscribe(topics.LATCHED, functools.partial(on_data, ours=True))
            subscribe(topics.FRESH, functools.partial(on_data, ours=False))
        else:
            subscribe(topics.FRESH if kind in topics.PERISHABLE else topics.LATCHED, on_data)

    def schedule(self) -> None:
        """Set the timer to the node's deadline."""
        if (due := self.deadline()) == self._scheduled:
            return
        self._scheduled = due
        if due is None:
            self._alarm.cancel()
        else:
            self._alarm.timer_period_ns = max(1, int(min(due - self.now(), _LONGEST_TIMER) * 1e9))
            self._alarm.reset()

    def _on_alarm(self) -> None:
        self._alarm.cancel()
        self._scheduled = None
        try:
            if (due := self.deadline()) is not None and due <= self.now():
                self.wake()
        finally:
            self.schedule()

    def _on_data(self, kind: type, data: bytes, ours: bool | None = None) -> None:
        message = topics.decode(data, kind)
        if ours in (None, bool(message.stamp.source)):
            self.deliver(message)

    def _on_diagnostics(self, data: bytes) -> None:
        for health in topics.from_diagnostics(self.seat.namespace, data, self.now()):
            self.receive(health)

    def deliver(self, message: bt.Message) -> None:
        """Receive a message, unless a restarted sender only repeats it."""
        if self._seen.is_new(message):
            self.receive(message)

    def now(self) -> float:
        """Seconds on the run's clock, which in a replay is /clock."""
        return self.get_clock().now().nanoseconds / 1e9 if self.settings.run.replay else run_folder.now()

    def publish(self, message: bt.Message) -> None:
        """Publish a message that is already stamped."""
        self._by_kind[type(message)].publish(to_wire(message, topics.ros_type))

    def send(self, message: bt.Message) -> bt.Message:
        """Stamp a message and publish it, from any thread."""
        with self._sending:
            # Counting in microseconds keeps a restarted node's numbers above those of its earlier life.
            self._seq = max(self._seq + 1, int(run_folder.now() * 1e6))
            stamp = bt.Stamp(source=self.spec.name, seq=self._seq, t=self.now())
            message = dataclasses.replace(message, stamp=stamp)
            self.publish(message)
        return message

    def receive(self, message: bt.Message) -> None:
        """Take one message. Other nodes share the thread, so never block."""

    def deadline(self) -> float | None:
        """When `wake` is next wanted."""
        return None

    def wake(self) -> None:
        """The deadline has come."""

    def health(self) -> tuple[Level, str]:
        """How the node is, and if it is not well, what to do about it."""
        return "ok", ""

    def settled(self) -> bool:
        """The run is ending: whether this node has nothing more to wait for."""
        return True

    def close(self) -> None:
        """Let go of devices and threads."""
