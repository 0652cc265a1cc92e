"""Plays scripted games at several seats in one process: `seats.py COUNT KEY=VALUE...`"""

import os
import sys
import threading

from companion.graph import node_set, run_folder
from companion.launcher import dds
from companion.seat.seat import Seat
from companion.settings import load_settings, with_values

settings = load_settings(overrides=["camera.source=none", "voice.engine=none", "web.port=0", *sys.argv[2:]])
os.environ |= dds.environment(settings, run_folder.current())

import rclpy  # noqa: E402

from companion.nodes.executor import SeatExecutor  # noqa: E402
from companion.nodes.process import create_node  # noqa: E402


def serve(nodes):
    executor = SeatExecutor(nodes)
    while not any(node.done for node in nodes):
        executor.spin_once()
    executor.settle()
    for node in nodes:
        node.close()


rclpy.init()
sys.setswitchinterval(0.001)
threads = []
for number in range(1, int(sys.argv[1]) + 1):
    own = with_values(settings, {"play.child": f"Child {number}", "play.seed": number, "run.output": "jsonl"})
    nodes = [create_node(name, Seat(own, f"/seat{number}")) for name in node_set.local_nodes(own)]
    threads.append(threading.Thread(target=serve, args=[nodes]))
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
run_folder.remove(run_folder.current())
os._exit(0)
