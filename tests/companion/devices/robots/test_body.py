from xml.etree import ElementTree

import pytest

from buddy_types import InputError
from buddy_types.resources import config_path
from companion.devices.robots.body import POSE_JOINTS, load_body


def test_the_urdf_is_a_tree_with_the_joints_and_limits_of_the_head():
    urdf, head = ElementTree.parse(config_path("robots", "head.urdf")), load_body("head")
    limits = {joint.get("name"): joint.find("limit").attrib for joint in urdf.findall("joint")}
    assert set(limits) == set(head.joints) == set(POSE_JOINTS)
    assert {joint.get("name") for joint in urdf.findall("ros2_control/joint")} == set(POSE_JOINTS)
    for name, joint in head.joints.items():
        stated = [float(limits[name][key]) for key in ("lower", "upper", "velocity")]
        assert stated == [joint.min, joint.max, joint.speed]
    reached = ["base_link"]
    for joint in urdf.findall("joint"):
        assert joint.find("parent").get("link") in reached
        reached.append(joint.find("child").get("link"))
    assert sorted(reached) == sorted(link.get("name") for link in urdf.findall("link"))


@pytest.mark.parametrize(
    ("driver", "joints", "complaint"),
    [
        ("trajectory", "pan: {min: 1, max: -1, speed: 1}", "must lie from min"),
        ("trajectory", "pan: {min: -1, max: 1, speed: 0}", "speed"),
        ("trajectory", "pan: {min: -1, max: .inf, speed: 1}", "finite"),
        ("trajectory", "pan: {min: -1, max: 1, speed: 1, follows: {neck: .nan}}", "finite"),
        ("trajectory", "pan: {min: -1, max: 1, sped: 1}", "Did you mean 'speed'"),
        ("trajectory", "pan: {min: -1, max: 1, speed: 1, follows: {nek: 1}}", "Did you mean 'neck'"),
        ("trajectory", "", "joints"),
        ("maestro", "pan: {min: 1000, rest: 1500, max: 2000, speed: 1}", "channel of its own"),
        ("maestro", "pan: {min: -1, max: 1, speed: 1, channel: 0}", "pulse widths"),
        ("reachy_mini", "pan: {min: -1, max: 1, speed: 1}", "joints are x, y, z"),
    ],
)
def test_a_faulty_body_file_is_refused_with_the_cause(tmp_path, driver, joints, complaint):
    (tmp_path / "lab.yaml").write_text(f"driver: {driver}\njoints: {{{joints}}}\n")
    with pytest.raises(InputError, match=complaint):
        load_body(str(tmp_path / "lab.yaml"))


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'reachy_mini'"):
        load_body("reachy")
