"""The parts that work on numbers: smoothing, motion, hands and gaze."""

import math

import numpy as np
import pytest

from perception.gaze import Places
from perception.hands import touch
from perception.head import shipped_head
from perception.history import History
from perception.motion import Motion
from perception.signs import Signs
from perception.view import View, face_view


@pytest.mark.parametrize("rate", [5, 10, 30])
def test_smoothing_goes_by_time(rate):
    history = History(0.8)
    for n in range(2 * rate + 1):
        history.add(n / rate, [n / rate])
    assert (history.mean()[0], history.change()[0]) == pytest.approx((1.6, 0.8))


def moved(rate, size=lambda t: 150, lips=lambda t: 0.0, smile=0.0):
    motion, seen = Motion(), []
    for t in np.arange(0, 2, 1 / rate):
        signs = Signs(View(0, 0, size(t)), 0.5, smile, 0, 0, (0, 0), 0.2, np.full(20, lips(t)), 1.0)
        seen.append(motion.watch(t, signs))
    return np.mean([one.fidget for one in seen[rate:]]), seen[-1].lean


def test_lean_and_fidget_do_not_depend_on_the_frame_rate():
    def chewing(t):
        return 0.02 * math.sin(9 * t)

    assert moved(10) == pytest.approx((0, 0), abs=1e-6)
    assert moved(10, size=lambda t: 150 + 20 * t)[1] > 0.5
    assert moved(10, size=lambda t: 150 - 20 * t)[1] < -0.5
    slow, fast = (moved(rate, lambda t: 150 + 5 * t, chewing) for rate in (10, 30))
    assert slow[0] > 0.5
    assert slow == pytest.approx(fast, abs=0.1)
    assert moved(10, lips=chewing, smile=1.0)[0] == 0


def touched(x, y, speed=0.0, size=1.0):
    """An upright hand with its fingertips at x, y, in faces from the face's centre."""
    face = shipped_head().template * 100
    view = face_view(face)
    hand = [
        (0, 1, 0),
        *((0.1 * (finger - 2), 0.5 - joint / 6, 0) for finger in range(5) for joint in range(4)),
    ]
    return touch(face, view, (np.array(hand) * size + (x, y, 0)) * view.side + (view.x, view.y, 0), speed)


def test_hands():
    assert (touched(0, 0.2).mouth, touched(0, 0.2, speed=1).scratching) == (1, 0)
    assert (touched(0.55, -0.5, speed=1).scratching, touched(0.55, -0.5).mouth) == (1, 0)
    assert touched(0.55, -0.1).scratching < 0.35  # a cheek resting on a hand
    assert vars(touched(1.5, 0.5, speed=1)) == {"mouth": 0, "scratching": 0, "cover": 0}
    assert touched(0, 0, size=3).mouth == 0  # reaching towards the camera


def test_the_layouts():
    laptop, table = Places("laptop"), Places("table")
    assert [laptop.target(look) for look in [(0, 0), (0, -17), (45, 0), (0, 30)]] == [
        "robot",
        "board",
        *["elsewhere"] * 2,
    ]
    assert [table.target(look) for look in [(0, -15), (10, -45)]] == ["robot", "board"]


def hold(places, place, look):
    places.calibrate(place)
    for n in range(100):
        places.watch(n / 10, look)
    return places.progress


def test_calibration_finds_a_robot_beside_the_camera():
    places = Places("laptop")
    assert hold(places, "robot", (40, 5)) == "robot_done"
    assert hold(places, "board", (40, 5)) == "failed"  # the child never looked away from the robot
    assert hold(places, "board", None) == "failed"
    assert hold(places, "board", (35, -40)) == "board_done"
    assert [places.target(look) for look in [(38, 0), (30, -35), (0, 0)]] == ["robot", "board", "elsewhere"]
    places.reset()
    assert places.target((0, 0)) == "robot"
