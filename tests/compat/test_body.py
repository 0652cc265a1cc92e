from pathlib import Path

import pytest

from buddy_types import InputError
from companion.devices.robots.body import load_body

SAMPLE = Path(__file__).parent / "samples" / "body_v1.yaml"


def test_a_version_1_body_opens():
    body = load_body(str(SAMPLE))
    assert (body.driver, body.topic, body.rest) == (
        "trajectory",
        "/neck_controller/joint_trajectory",
        [0, 0.1],
    )
    assert body.joints["tilt"].target({"neck": -0.5, "speech": 1}) == pytest.approx(0.33)


def test_a_newer_body_is_refused_by_its_version(tmp_path):
    (tmp_path / "new.yaml").write_text(SAMPLE.read_text().replace("version: 1", "version: 2\nwheels: 4"))
    with pytest.raises(InputError, match="format version 2"):
        load_body(str(tmp_path / "new.yaml"))
