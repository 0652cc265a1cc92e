"""One process of a run: its nodes, their settings from ROS parameters, and a clean end."""

import contextlib
import ctypes
import functools
import gc
import importlib
import logging
import os
import signal
import sys
import threading
import time
from typing import Any, NoReturn

import rclpy
from rclpy.executors import ExternalShutdownException, SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from rclpy.utilities import remove_ros_args

from buddy_types import BuddyError, InputError
from companion.graph import node_set, run_folder
from companion.graph.processes import DONE, FATAL, PARENT, STOPPED
from companion.graph.wiring import NAMESPACE, NODES
from companion.nodes.base import BuddyNode
from companion.nodes.executor import Pump
from companion.nodes.stage import StageNode
from companion.settings import Settings, with_values

_PR_SET_PDEATHSIG = 1
_SETTLE_SECONDS = 3.0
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


def _keep_stdout_for_results() -> None:
    """Native libraries write their logs to descriptor 1; send those to standard error."""
    sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1)
    os.dup2(2, 1)


@functools.cache  # never freed: with its last node DDS tears the participant down, and can hang doing so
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


def _node(name: str, settings: Settings) -> BuddyNode:
    if name not in NODES:
        raise InputError(f"there is no node {name!r}. The nodes are {', '.join(NODES)}")
    if NODES[name].stage:
        return StageNode(name, settings)
    node: BuddyNode = getattr(importlib.import_module(f"companion.nodes.{name}"), f"{name.title()}Node")(
        settings
    )
    return node


def _spin(executor: SingleThreadedExecutor) -> None:
    while rclpy.ok():
        try:
            executor.spin()
        except ExternalShutdownException:
            return
        except Exception:
            log.exception("a callback failed")
            time.sleep(0.5)


def _serve(nodes: list[BuddyNode], stop: threading.Event) -> int:
    executor = SingleThreadedExecutor()
    for node in nodes:
        executor.add_node(node)
    pump = Pump(nodes)
    threading.Thread(target=_spin, args=(executor,), name="executor", daemon=True).start()
    run_folder.note_shared_memory(run_folder.current())
    gc.freeze()  # a full collection over all that was imported would stall a reaction
    sys.setswitchinterval(0.001)
    while not stop.is_set() and not any(node.done for node in nodes):
        pump.turn()
    limit = time.monotonic() + _SETTLE_SECONDS  # hear out what is already on its way
    while time.monotonic() < limit and (pump.turn(0.02) or not all(node.settled() for node in nodes)):
        pass
    return STOPPED if stop.is_set() else FATAL if any(node.failed for node in nodes) else DONE


def main(argv: list[str]) -> NoReturn:
    """Run the nodes named, or all that the parameters ask for."""
    stop = _stop_signal()
    _keep_stdout_for_results()
    logging.basicConfig(format="chess-buddy: %(message)s")
    rclpy.init(args=argv, signal_handler_options=SignalHandlerOptions.NO)
    nodes: list[BuddyNode] = []
    try:
        settings = _settings()
        for name in remove_ros_args(argv)[1:] or node_set.local_nodes(settings):
            nodes.append(_node(name, settings))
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
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    # Native threads of DDS and MediaPipe can hang or crash the interpreter's teardown, and all is closed.
    os._exit(status)
