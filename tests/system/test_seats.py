import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from buddy_types.resources import config_path
from companion.store import reading


def test_two_seats_share_a_process_and_a_store_and_nothing_else(domain):
    pytest.importorskip("rclpy")
    pytest.importorskip("chess_buddy.msg")
    game = [f"play.moves={config_path('demo.pgn')}", "play.pace=0.2", "game.think_seconds=0"]
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("seats.py"), "2", *game],
        env=os.environ | {"ROS_DOMAIN_ID": str(domain)},
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    plies = Counter(json.loads(line)["ply"] for line in done.stdout.splitlines())
    assert plies == dict.fromkeys(range(1, 22, 2), 2)
    assert sorted((child.name, child.games) for child in reading.children()) == [
        ("Child 1", 1),
        ("Child 2", 1),
    ]
