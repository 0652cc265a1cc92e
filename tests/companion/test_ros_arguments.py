import argparse

import pytest

import buddy_types as bt
from companion.cli.ros_arguments import parse_ros_arguments
from companion.cli.run_options import add_options, settings_from

LAB_FILE = """
/**:
  ros__parameters: {use_sim_time: true, camera: {frame_id: eye}, play.level: 3}
/robot1:
  empathy:
    ros__parameters: {empathy: {policy: pooled}}
/wrist_camera:
  ros__parameters: {camera: {rate: 30}}
"""


def settings(*words):
    parser = argparse.ArgumentParser()
    add_options(parser)
    return settings_from(parser.parse_args(words), "sim")


def test_a_namespace_rule_wins_and_a_parameter_yields_to_a_flag():
    ros = ["--ros-args", "-r", "__ns:=/left", "-p", "play.level:=2", "--ros-args", "-p", "play.child:='007'"]
    found = settings("--namespace", "right", "--level", "5", *ros)
    assert (found.network.namespace, found.play.level, found.play.child) == ("/left", 5, "007")


def test_of_a_labs_parameter_file_only_our_nodes_settings_count(tmp_path, capsys):
    (tmp_path / "lab.yaml").write_text(LAB_FILE)
    found = settings("--ros-args", "--params-file", str(tmp_path / "lab.yaml"))
    assert (found.play.level, found.empathy.policy, found.camera) == (3, "pooled", settings().camera)
    assert "camera.frame_id" in capsys.readouterr().err


def test_remappings_go_on_to_the_nodes_but_no_name_does():
    found = parse_ros_arguments(("-r", "__node:=one", "--remap", "move:=/m", "--log-level", "warn", "--"))
    assert found.passed_on == ["--remap", "move:=/m", "--log-level", "warn"]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["-r"], "needs a value"),
        (["-r", "move=x"], "NAME:=VALUE"),
        (["-r", "game:__ns:=/a"], "move them all"),
        (["-r", "__ns:=/9"], "begins with a letter"),
        (["-p", "empathy.threshold:=7"], "must be a number"),
        (["--params-file", "missing.yaml"], "missing.yaml"),
    ],
)
def test_a_bad_argument_is_named(words, told):
    with pytest.raises(bt.InputError, match=told):
        settings("--ros-args", *words)


def test_another_robots_parameters_are_not_taken(tmp_path, capsys):
    robots = (f"/robot{n}/game:\n  ros__parameters: {{play.level: {n}, level: 5}}\n" for n in (1, 2))
    (path := tmp_path / "lab.yaml").write_text("".join(robots))
    assert settings("--ros-args", "--params-file", str(path), "-r", "__ns:=/robot1").play.level == 1
    told = capsys.readouterr().err
    assert "/robot2/game is not a node of this buddy" in told and "level of /robot1/game is ignored" in told
    with pytest.raises(bt.InputError, match=r"robot1.*robot2.*__ns"):
        settings("--ros-args", "--params-file", str(path))
