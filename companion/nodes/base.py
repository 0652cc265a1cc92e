"""What every node shares: its topics and parameters, from the wiring and the settings."""

import dataclasses
import functools
import threading
from collections.abc import Callable
from typing import Any, Literal

from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.callback_groups import CallbackGroup
from rclpy.node import Node

import buddy_types as bt
from companion.graph import run_folder
from companion.graph.live_stage import Seen
from companion.graph.messages.convert import to_wire
from companion.graph.wiring import NAMESPACE, NODES, REQUESTS
from companion.nodes import topics
from companion.settings import Settings
from companion.settings.keys import flatten, keys

Level = Literal["ok", "warn", "error", "starting"]
Handler = Callable[[bytes], None]


class _Exclusive(CallbackGroup):
    """Keeps a node's timers and other subscriptions from running while it receives."""

    def __init__(self, lock: Any) -> None:
        super().__init__()
        self._lock = lock

    def can_execute(self, entity: Any) -> bool:
        return True

    def beginning_execution(self, entity: Any) -> bool:
        return bool(self._lock.acquire())

    def ending_execution(self, entity: Any) -> None:
        self._lock.release()


class _Pumped(CallbackGroup):
    """Hides a subscription from rclpy's executor: the pump serves it."""

    def can_execute(self, entity: Any) -> bool:
        return False


class BuddyNode(Node):
    """A node of the graph. Override `receive`, `health` and `close`; `deadline` and `wake` for a timeout."""

    def __init__(self, name: str, settings: Settings) -> None:
        self.turnstile = threading.RLock()
        self._exclusive = _Exclusive(self.turnstile)
        super().__init__(name, namespace=NAMESPACE, enable_rosout=False)
        self.settings, self.spec = settings, NODES[name]
        self.done = False  # set it to end the whole run
        self.failed = False  # and this, if the run did not do its job
        self.inlets: list[tuple[Any, Handler]] = []
        self._seen = Seen()
        self._sending = threading.Lock()
        self._seq = 0
        self._outlets = {
            kind: self.create_publisher(topics.ros_type(kind), topics.topic_name(kind), topics.LATCHED)
            for kind in self.outputs()
        }
        for kind in self.spec.subscribes:
            self.listen(kind)
        for key, value in flatten(settings).items():
            if key.partition(".")[0] in self.spec.sections and key != "web.token":
                text = keys()[key].meta.description or ""
                self.declare_parameter(
                    key, value, ParameterDescriptor(description=text, read_only=True), True
                )

    @property
    def default_callback_group(self) -> CallbackGroup:
        return self._exclusive

    def outputs(self) -> tuple[type[bt.Message], ...]:
        return self.spec.publishes

    def inlet(self, ros_type: Any, topic: str, qos: Any, handler: Handler) -> None:
        """Have the pump hand a topic's serialised messages to a handler."""
        subscription = self.create_subscription(
            ros_type, topic, handler, qos, callback_group=_Pumped(), raw=True
        )
        self.inlets.append((subscription, handler))

    def listen(self, kind: type) -> None:
        if kind is bt.Health:
            self.inlet(DiagnosticArray, topics.DIAGNOSTICS, topics.FRESH, self._on_diagnostics)
            return
        ros_type, topic = topics.ros_type(kind), topics.topic_name(kind)
        perishable = kind in topics.PERISHABLE
        if not perishable:
            self.inlet(
                ros_type,
                topic,
                topics.LATCHED,
                functools.partial(self._on_data, kind, True, kind not in REQUESTS),
            )
        if perishable or kind in REQUESTS:  # a latched subscription does not hear a volatile publisher
            self.inlet(
                ros_type, topic, topics.FRESH, functools.partial(self._on_data, kind, perishable, True)
            )

    def _on_data(self, kind: type, ours: bool, others: bool, data: bytes) -> None:
        message = topics.decode(data, kind)
        if ours if message.stamp.source else others:
            self.deliver(message)

    def _on_diagnostics(self, data: bytes) -> None:
        for health in topics.from_diagnostics(data, self.now()):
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
        self._outlets[type(message)].publish(to_wire(message, topics.ros_type))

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
