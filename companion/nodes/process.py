"""One process of a run: its nodes, their settings from ROS parameters, and a clean end."""

import ctypes
import functools
import gc
import importlib
import logging
import os
import signal
import sys
import threading
from typing import Any, NoReturn

import rclpy
from rclpy.signals import SignalHandlerOptions
from rclpy.utilities import remove_ros_args

from buddy_types import BuddyError, InputError
from companion.graph import node_set, run_folder
from companion.graph.processes import DONE, FATAL, PARENT, STOPPED
from companion.graph.wiring import NAMESPACE, NODES
from companion.nodes.base import BuddyNode
from companion.nodes.executor import SeatExecutor
from companion.nodes.stage import StageNode
from companion.nodes.streams import results
from companion.seat.seat import Seat
from companion.settings import Settings, with_values

_PR_SET_PDEATHSIG = 1
log = logging.getLogger(__name__)


def _stop_signal() -> threading.Event:
    """Set when this process is told to stop, or its supervisor dies."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    if PARENT in os.environ:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if os.getppid() != int(os.environ[PARENT]):
            stop.set()
    return stop


@functools.cache  # never freed: destroying the last node tears down the DDS participant, which can hang
def _reader() -> Any:
    return rclpy.create_node(
        f"_settings_{os.getpid()}",
        namespace=NAMESPACE,
        enable_rosout=False,
        start_parameter_services=False,
        automatically_declare_parameters_from_overrides=True,
    )


def _settings() -> Settings:
    values = {
        name: parameter.value
        for name, parameter in _reader().get_parameters_by_prefix("").items()
        if "." in name
    }
    return with_values(Settings(), values)


def create_node(name: str, seat: Seat) -> BuddyNode:
    """One of a seat's nodes. A device's class is in the module of its name, as `VoiceNode` is in `voice`."""
    if name not in NODES:
        raise InputError(f"there is no node {name!r}. The nodes are {', '.join(NODES)}")
    if NODES[name].is_stage:
        return StageNode(name, seat)
    node: BuddyNode = getattr(importlib.import_module(f"companion.nodes.{name}"), f"{name.title()}Node")(seat)
    return node


def _serve(nodes: list[BuddyNode], stop: threading.Event) -> int:
    executor = SeatExecutor(nodes)
    run_folder.note_shared_memory(run_folder.current())
    gc.freeze()  # a full collection over all that was imported would stall a reaction
    sys.setswitchinterval(0.001)
    while not stop.is_set() and not any(node.done for node in nodes):
        executor.spin_once()
    executor.settle()
    return STOPPED if stop.is_set() else FATAL if any(node.failed for node in nodes) else DONE


def main(argv: list[str]) -> NoReturn:
    """Run the nodes named, or all that the parameters ask for."""
    stop = _stop_signal()
    results()
    logging.basicConfig(format="chess-buddy: %(message)s")
    rclpy.init(args=argv, signal_handler_options=SignalHandlerOptions.NO)
    nodes: list[BuddyNode] = []
    try:
        seat = Seat(_settings())
        for name in remove_ros_args(argv)[1:] or node_set.local_nodes(seat.settings):
            nodes.append(create_node(name, seat))
        status = _serve(nodes, stop)
    except BuddyError as error:
        log.error("%s", error)
        status = FATAL
    except Exception:
        log.exception("a node failed")
        status = FATAL
    for node in nodes:
        try:
            node.close()
        except Exception:
            log.exception("%s did not close cleanly", node.spec.name)
    # Native threads of DDS and MediaPipe can hang or crash the interpreter's teardown, and all is closed.
    os._exit(status)
