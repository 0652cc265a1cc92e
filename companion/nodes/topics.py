"""How each kind of message travels."""

import functools
from typing import Any

from chess_buddy import msg
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.serialization import deserialize_message

import buddy_types as bt
from companion.graph.live_stage import HISTORY
from companion.graph.messages.convert import from_wire
from companion.graph.wiring import NAMESPACE, TOPICS

DIAGNOSTICS = "/diagnostics"
# Reliable, and kept for a node that starts late or comes back: no decision is ever lost.
LATCHED = QoSProfile(depth=HISTORY, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# Reliable, but only from now on.
FRESH = QoSProfile(depth=HISTORY)
PERISHABLE = (bt.FaceFeatures, bt.Lips)

_HARDWARE = "chess_buddy"
_LEVELS = {
    "ok": DiagnosticStatus.OK,
    "warn": DiagnosticStatus.WARN,
    "error": DiagnosticStatus.ERROR,
    "starting": DiagnosticStatus.STALE,
}


def topic_name(kind: type[bt.Message]) -> str:
    return f"{NAMESPACE}/{TOPICS[kind]}"


def ros_type(kind: type) -> Any:
    return getattr(msg, kind.__name__)


@functools.lru_cache(maxsize=32)  # several nodes of a process take the same bytes
def decode(data: bytes, kind: type[bt.Message]) -> bt.Message:
    """A serialised ROS message as its dataclass."""
    return from_wire(deserialize_message(data, ros_type(kind)), kind)


def to_diagnostics(healths: list[bt.Health]) -> Any:
    """Nodes' health as a standard DiagnosticArray."""
    statuses = [
        DiagnosticStatus(
            level=_LEVELS[health.level],
            name=f"{NAMESPACE}/{health.node}",
            message=health.text,
            hardware_id=_HARDWARE,
        )
        for health in healths
    ]
    return DiagnosticArray(status=statuses)


def from_diagnostics(data: bytes, t: float) -> list[bt.Health]:
    """Our own nodes' entries in a serialised DiagnosticArray."""
    levels: dict[Any, Any] = {code: name for name, code in _LEVELS.items()}
    return [
        bt.Health(
            stamp=bt.Stamp(t=t),
            node=status.name.rpartition("/")[2],
            level=levels.get(status.level, "error"),
            text=status.message,
        )
        for status in deserialize_message(data, DiagnosticArray).status
        if status.hardware_id == _HARDWARE
    ]
