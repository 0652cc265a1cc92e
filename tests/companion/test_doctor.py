import contextlib
import importlib.util
import json
import os
import tty

import pytest

from companion.cli.doctor import devices, graph
from companion.cli.main import main
from companion.devices.board import link
from companion.devices.board.emulator import Emulator
from companion.settings import load_settings
from tests.companion.devices.robots.doubles import MaestroDouble, ReachyDouble

HAS_ROS = all(importlib.util.find_spec(name) for name in ("rclpy", "chess_buddy"))


def doctor(capsys, *settings):
    status = main(["doctor", "--json", *(word for setting in settings for word in ("--set", setting))])
    report = json.loads(capsys.readouterr().out)
    assert report["ok"] == (status == 0)
    return status, {check["name"]: (check["status"], check["text"]) for check in report["checks"]}


@pytest.mark.skipif(not HAS_ROS, reason="needs ROS 2")
def test_a_whole_set_up_passes_and_nothing_is_moved(tmp_path, capsys):
    with (
        Emulator(tmp_path / "dgt", is_reversed=True),
        contextlib.closing(MaestroDouble(tmp_path / "m")) as servos,
    ):
        parts = f"board.port={tmp_path}/dgt", "robot.body=maestro", f"robot.port={servos.path}"
        status, checks = doctor(capsys, *parts, "voice.player=silent")
    assert list(checks) == ["camera", "engine", "models", "plugins", "board", "robot", "audio", "dds"]
    assert status == 0, checks
    assert {checks[name][0] for name in ("engine", "models", "board", "robot", "dds")} == {"ok"}
    assert "reversed" in checks["board"][1]
    assert servos.pulses == {}


def test_each_fault_is_named_with_its_fix_even_without_ros(tmp_path, capsys, monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "rclpy" else find_spec(name)
    )
    keys = "camera.video", "engine.path", "engine.habits", "board.port", "robot.port", "voice.name"
    status, checks = doctor(
        capsys, "camera.source=video", "robot.body=maestro", *(f"{key}={tmp_path}/gone" for key in keys)
    )
    assert status == 1
    assert "rclpy is not installed" in checks.pop("dds")[1]
    assert checks.pop("plugins")[0] == "skip"
    for name, (state, text) in checks.items():
        assert state == "fail" and "gone" in text, name


def test_what_is_not_configured_is_no_failure():
    settings = load_settings(overrides=["camera.source=none", "voice.engine=none"])
    checks = devices.check_camera, devices.check_board, devices.check_robot, devices.check_audio
    assert {check(settings)[0] for check in checks} == {"skip"}


def test_a_port_with_no_board_on_it_fails(monkeypatch):
    monkeypatch.setattr(link, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(link, "DEAD_SECONDS", 0.2)
    master, slave = os.openpty()
    tty.setraw(slave)
    status, text = devices.check_board(load_settings(overrides=[f"board.port={os.ttyname(slave)}"]))
    os.close(master)
    os.close(slave)
    assert status == "fail" and "no DGT board answers" in text


def test_reachy_is_asked_and_left_asleep():
    with contextlib.closing(ReachyDouble(mode="disabled")) as daemon:
        settings = load_settings(overrides=["robot.body=reachy_mini", f"robot.url={daemon.url}"])
        assert devices.check_robot(settings)[0] == "ok"
    assert (daemon.mode, daemon.targets) == ("disabled", [])


@pytest.mark.skipif(not HAS_ROS, reason="needs ROS 2")
def test_a_ros_that_cannot_start_is_reported(monkeypatch):
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_fastrtps_missing")
    with pytest.raises(Exception, match="ROS fails"):
        graph.check_dds(load_settings(overrides=["play.seed=5"]))
