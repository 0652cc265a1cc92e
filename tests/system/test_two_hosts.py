"""The face node on one host and the rest on another: two network namespaces joined by a cable."""

import os
import shutil
import subprocess

import pytest

from buddy_types.resources import config_path


@pytest.fixture
def hosts():
    names = [f"buddy-{os.getpid()}-{side}" for side in "ab"]

    def ip(*args):
        return subprocess.run(["ip", *args], capture_output=True).returncode == 0

    try:
        if not shutil.which("ip") or not all(ip("netns", "add", name) for name in names):
            pytest.skip("needs root and iproute2, to make network namespaces")
        assert ip(
            "-n", names[0], "link", "add", "eth0", "type", "veth", "peer", "name", "eth0", "netns", names[1]
        )
        for number, name in enumerate(names, 1):
            assert ip("-n", name, "address", "add", f"192.0.2.{number}/24", "dev", "eth0")
            assert ip("-n", name, "link", "set", "eth0", "up") and ip("-n", name, "link", "set", "lo", "up")
        yield [["ip", "netns", "exec", name] for name in names]
    finally:
        for name in names if shutil.which("ip") else ():
            ip("netns", "delete", name)


def test_a_face_on_another_host_feeds_the_game(hosts, buddy, data):
    network = ["--set", "network.scope=subnet", "--set", "network.domain=42"]
    buddy("--video", data / "video/smile.mp4", *network, "--set", "run.only=face", prefix=hosts[0])
    game = ["--moves", config_path("demo.pgn"), "--pace", 0.3]
    run = buddy(*game, *network, "--set", "run.elsewhere=face", prefix=hosts[1])
    assert run.wait() == 0
    assert len(run.turns) == 11 and sum(turn["face"] for turn in run.turns) >= 8
