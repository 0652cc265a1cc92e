"""One child's way through a study, on the live graph."""

import json
import os
import signal

import pytest

from companion.cli.main import main
from companion.launcher.remote import Buddy

FEN = "6k1/8/8/8/8/8/R7/1Q5K w - - 0 1"  # Ra7 and Qb8 mate, whatever Black does


def test_an_interrupted_game_goes_on_and_reaches_the_report(tmp_path, home, domain, capsys):
    pytest.importorskip("rclpy")
    pytest.importorskip("chess_buddy.msg")
    folder = tmp_path / "a study"

    def study(step, *args):
        assert main(["study", step, str(folder), *args]) == 0
        return capsys.readouterr().out.strip()

    def sitting():
        args = ["study", "play", folder, child, "--no-camera", "--headless", "--port", 0]
        return Buddy(args, {"ROS_DOMAIN_ID": str(domain)})

    def position(run, moves):
        found = run.request("/api/state")["game"]
        return found if found and found["status"] == "child" and len(found["moves"]) == moves else None

    study("init", "--set", f"play.fen={FEN}", "--set", "voice.engine=none", "--set", "game.think_seconds=0")
    child = study("enrol", "--consent", "form 1", "--assent")
    with sitting() as run:
        run.ready().until(lambda: position(run, 0))
        run.request("/api/move", {"uci": "a2a7"})
        before = run.until(lambda: position(run, 2))
        run.until(lambda: run.stdout, "the turn")
        os.killpg(run.process.pid, signal.SIGINT)
        assert run.wait() == 1 and "goes on with it" in run.log
    with sitting() as run:
        resumed = run.ready().until(lambda: position(run, 2))
        assert resumed["fen"] == before["fen"]
        run.request("/api/move", {"uci": "b1b8"})
        assert run.wait() == 0 and "study questionnaire" in run.log and "Traceback" not in run.log
        assert "Check the camera" in run.log

    study("questionnaire", child, "--answers", "5 " * 12)
    assert "on purpose" in study("debrief", child)
    (check,) = json.loads(study("analyse", "--json"))["checks"]
    assert (check["result"], check["turns"], check["interruptions"]) == ("won", 2, 1)
    assert "played in another condition" not in check["flags"]
    assert child in (folder / "results" / "report.html").read_text("utf-8")
    assert not home.exists()  # the study has its own store

    study("withdraw", child, "--yes")
    left = [path.name for path in folder.rglob("*") if path.is_file() and child.encode() in path.read_bytes()]
    assert left == ["record.json"]
