"""Whole games on real ROS 2, with our head in MuJoCo at the other end."""

import contextlib
import json
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest

from buddy_types.resources import config_path
from tests.companion.devices.robots.doubles import until

pytest.importorskip("mujoco")

# Once the joints have moved, prints the frame_ids of their states. The buddy's own have one.
LISTENER = """
import json, os, sys, rclpy
from sensor_msgs.msg import JointState
rclpy.init()
node, heard = rclpy.create_node("listener"), []
node.create_subscription(JointState, sys.argv[1], heard.append, 100)
while len({round(sum(state.position), 2) for state in heard}) < 20:
    rclpy.spin_once(node)
print(json.dumps(sorted({state.header.frame_id for state in heard})), flush=True)
os._exit(0)
"""


def beside(run):
    """The environment of a program in the run's domain, and like it on loopback."""
    return run.process_of("robot").environ() | {"PYTHONPATH": str(Path(__file__).parents[2])}


def senders(run, topic):
    command = [sys.executable, "-c", LISTENER, topic]
    return json.loads(subprocess.run(command, env=beside(run), stdout=subprocess.PIPE, timeout=90).stdout)


@contextlib.contextmanager
def faulty_head(run):
    command, state = [sys.executable, Path(__file__).with_name("faulty_head.py")], {}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=beside(run), **pipes) as process:
        reader = threading.Thread(target=lambda: [state.update(json.loads(line)) for line in process.stdout])
        reader.start()
        try:
            yield state, lambda: print(file=process.stdin, flush=True)
        finally:
            process.kill()
            reader.join()


def test_no_joint_passes_a_limit_with_a_controller_that_is_late_stopped_and_losing_messages(buddy):
    game = "--moves", config_path("demo.pgn"), "--pace", "1.2"
    voice = ["--set", "voice.engine=espeak", "--set", "voice.player=silent"] * bool(shutil.which("espeak-ng"))
    run = buddy(*game, *voice, "--set", "robot.body=head")
    with faulty_head(run) as (head, go_on):
        run.until(lambda: run.turns, "the first turn")
        go_on()
        until(lambda: head)
        # The buddy gives way to the broadcaster, once it has discovered it.
        until(lambda: senders(run, "/joint_states") == [""], 60)
        run.until(lambda: len(run.turns) == 11, "the whole game")
        least = {"stops": 2, "dropped": 1, "lost": 2, "taken": 5}
        until(lambda: all(head["counts"].get(what, 0) >= count for what, count in least.items()), 90)
        go_on()
        until(lambda: head["is_well"])
        assert run.stop() == 0
        until(lambda: max(head["speeds"]) > 1 or max(map(abs, head["positions"])) < 0.08)  # at rest
    assert max(head["speeds"]) <= 1 and head["beyond"] < 1e-3, head
    assert min(head["speeds"]) > 0.2, "every joint has moved"


def test_the_mujoco_body_brings_its_own_simulator_and_takes_it_away(buddy):
    game = "--moves", config_path("demo.pgn"), "--pace", "1"
    run = buddy(*game, "--set", "robot.body=mujoco", env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
    simulator = run.process_of("companion.nodes.simulator")
    assert senders(run, "/buddy/mujoco/joint_states") == [""]
    assert run.stop() == 0

    def has_ended():
        with contextlib.suppress(psutil.NoSuchProcess):
            return simulator.status() == psutil.STATUS_ZOMBIE
        return True

    until(has_ended)
