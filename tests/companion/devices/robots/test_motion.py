import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import buddy_types as bt
from companion.devices.robots.body import POSE_JOINTS, load_body
from companion.devices.robots.intent import Intent
from companion.devices.robots.motion import EASING_STEPS, STEP, Motion
from tests.companion.devices.robots.doubles import assert_within_limits

BODIES = {name: load_body(name) for name in ("head", "maestro", "reachy_mini")}
ANYTHING = st.floats() | st.floats(-1, 1)
EXPRESSIONS = st.builds(
    bt.Expression,
    cause=st.just("emotion"),
    name=st.just("any"),
    pose=st.builds(bt.Pose, **dict.fromkeys(POSE_JOINTS, ANYTHING)),
    seconds=ANYTHING,
    blink=st.booleans(),
)
LIPS = st.builds(bt.Lips, openness=st.lists(ANYTHING, max_size=5).map(tuple), rate=ANYTHING)


def show(seconds=0.3, blink=False, **joints):
    expression = bt.Expression(cause="emotion", name="", pose=bt.Pose(**joints), seconds=seconds, blink=blink)
    return Intent().showing(expression, 0.0)


def path(body, intent, joint):
    index = list(body.joints).index(joint)
    return [step[index] for step in Motion(body, body.rest).preview(intent, 0.0)]


@given(st.sampled_from(list(BODIES)), st.lists(st.tuples(EXPRESSIONS | LIPS, st.integers(0, 12)), max_size=4))
def test_limits_hold_whatever_is_commanded(name, commands):
    body, intent, t = BODIES[name], Intent(), 0.0
    motion, steps = Motion(body, body.rest), [body.rest]
    for message, count in commands:
        intent = intent.speaking(message, t) if isinstance(message, bt.Lips) else intent.showing(message, t)
        for _ in range(count):
            t += STEP
            steps.append(motion.step(intent, t))
    steps += motion.preview(intent.resting(t, 0.1), t)
    assert steps[-1] == body.rest
    for joint, positions in zip(body.joints.values(), zip(*steps, strict=True), strict=True):
        assert_within_limits(joint, positions)
        speeds = [(b - a) / STEP for a, b in itertools.pairwise(positions)]
        assert all(abs(b - a) <= 2 * joint.speed / EASING_STEPS + 1e-6 for a, b in itertools.pairwise(speeds))


def test_a_move_starts_and_ends_gently_and_takes_about_the_time_asked():
    neck = path(BODIES["head"], show(1.0, neck=1), "neck")
    strides = [b - a for a, b in itertools.pairwise([0, *neck])]
    assert neck[-1] == 0.35
    assert len(neck) * STEP == pytest.approx(1.1, abs=0.05)
    assert min(strides) >= 0 and max(strides[0], strides[-1]) < max(strides) / 10


def test_a_value_that_is_no_number_means_rest_for_that_joint_alone():
    intent = show(neck=math.nan, body=1e9)
    assert set(path(BODIES["head"], intent, "neck")) == {0}
    assert path(BODIES["head"], intent, "body")[-1] == 0.6


def test_a_blink_shuts_the_lids_and_opens_them_again_but_leaves_antennas_alone():
    lid = path(BODIES["head"], show(blink=True), "lid_left")
    assert (min(lid), lid[-1]) == (-0.9, 0)
    assert set(path(BODIES["reachy_mini"], show(blink=True), "left_antenna")) == {0.6}


def test_the_mouth_follows_a_sentence_and_then_shuts():
    intent = Intent().speaking(bt.Lips(openness=(1, 0, 0.5), rate=4), 0.0)
    lip = path(BODIES["head"], intent, "lip_lower_left")
    assert [lip[round(t / STEP)] for t in (0.2, 0.46, 0.7)] == pytest.approx([0.4, 0, 0.2])
    assert lip[-1] == 0


def test_a_slowed_body_is_slower():
    fast, slow = (len(path(BODIES["head"].slowed(share), show(0, body=1), "body")) for share in (1, 0.25))
    assert slow > 3 * fast
