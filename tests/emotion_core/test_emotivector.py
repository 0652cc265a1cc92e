import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_core import SENSATIONS, EmotionError, Emotivector, sensation

AVERAGES = st.sampled_from(["level", "change"])
SIGNALS = st.lists(st.floats(-1, 1), max_size=30)


@pytest.mark.parametrize(
    ("expected", "names"),
    [
        (0.2, ["stronger_reward", "expected_reward", "weaker_reward"]),
        (0.0, ["unexpected_reward", "neutral", "unexpected_punishment"]),
        (-0.2, ["weaker_punishment", "expected_punishment", "stronger_punishment"]),
    ],
)
def test_the_table(expected, names):
    assert [sensation(expected, error) for error in (0.2, 0.0, -0.2)] == names


def sensed(values, average="change"):
    emotivector = Emotivector(average)
    return [emotivector.observe(value) for value in values][-1]


@pytest.mark.parametrize("average", ["level", "change"])
def test_all_nine_are_reached(average):
    steps = (-0.5, -0.3, -0.08, 0, 0.08, 0.3, 0.5)
    assert {sensed([0, a, a + b], average).sensation for a in steps for b in steps} == set(SENSATIONS)


def test_a_level_is_expected_at_its_moving_average():
    assert sensed([0, 1, 1, 0], "level").expected == pytest.approx(0.3 + 0.3 * 0.7)


def test_a_fall_after_a_rise_is_no_reward():
    assert sensed([0, 0.3, 0.6, 0.0]).sensation == "unexpected_punishment"


def test_a_rival_senses_the_mirror_image():
    felt = sensed([0, 0.3, 0.9])
    assert (felt.sensation, felt.rival_sensation) == ("stronger_reward", "stronger_punishment")


def test_history_changes_what_a_new_episode_is_held_against():
    erratic = Emotivector("change")
    for value in [0.5, -0.5] * 30:
        erratic.observe(value)
    erratic = Emotivector("change", state=erratic.dumps())
    erratic.restart(0.0)
    assert erratic.observe(0.1).sensation == "neutral"
    assert sensed([0, 0.1]).sensation == "unexpected_reward"


@given(AVERAGES, SIGNALS, SIGNALS)
def test_a_saved_history_resumes_exactly(average, before, after):
    first = Emotivector(average)
    for value in before:
        first.observe(value)
    second = Emotivector(average, state=first.dumps())
    assert [first.observe(value) for value in after] == [second.observe(value) for value in after]


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "1", None, 10**400])
def test_what_is_no_number_is_refused(value):
    with pytest.raises(EmotionError, match="value must be a number"):
        Emotivector().observe(value)


def test_flame_needs_no_numpy():
    code = "import sys, emotion_core.flame; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
