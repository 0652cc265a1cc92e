import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buddy_types import Captures, FaceFeatures, GameStart, InputError, Probe, Situation, Stamp
from perception import ValenceSettings, ValenceStage

LOST_QUEEN = {"state": -0.9, "evolution": -0.9, "captures": Captures(robot="queen")}


def situation(t=1.0, turn=1, state=0.0, evolution=0.0, **more):
    return Situation(
        stamp=Stamp(t=t), turn=turn, ply=1, move="", fen="", state=state, evolution=evolution, **more
    )


def face(t=0.9, valence=0.5, confidence=1.0, **more):
    return FaceFeatures(stamp=Stamp(t=t), face=True, valence=valence, confidence=confidence, **more)


def readings(*messages):
    stage = ValenceStage(ValenceSettings(), GameStart())
    return [out for message in messages for out in stage.step(message)]


def p(*messages):
    return readings(*messages)[-1].p


def test_a_level_game_with_no_face_is_neutral():
    (reading,) = readings(situation(turn=4))
    assert (reading.purpose, reading.turn, reading.p, reading.face) == ("turn", 4, 0.5, False)


@given(st.floats(-1, -0.5), st.floats(-2, 2), st.sampled_from([None, "pawn", "queen"]))
def test_a_clearly_losing_child_reads_negative(state, evolution, piece):
    assert p(situation(state=state, evolution=evolution, captures=Captures(child=piece))) < 0.35


def test_a_blunder_reads_negative_even_when_ahead():
    assert p(situation(state=0.6, evolution=-0.3, judgement="blunder")) < 0.35


def test_the_priors_have_the_signs_of_table_1():
    for good in ({"state": 0.3}, {"evolution": 0.3}, {"captures": Captures(child="rook")}):
        assert p(situation(**good)) > 0.55
    for bad in ({"state": -0.3}, {"evolution": -0.3}, {"captures": Captures(robot="rook")}):
        assert p(situation(**bad)) < 0.45
    robot, board, away = (p(face(**{at: 1.0}), situation()) for at in ("at_robot", "at_board", "elsewhere"))
    assert robot > 0.5 > board > away > 0.35


def test_a_lost_queen_outweighs_a_blank_face_but_not_a_laugh():
    assert p(face(), situation(**LOST_QUEEN)) < 0.35
    assert p(face(valence=0.9), situation(**LOST_QUEEN)) > 0.6


def test_a_crying_child_reads_negative_even_when_winning():
    assert p(face(valence=0.1), situation(state=0.9)) < 0.35


def test_low_confidence_leans_on_the_game():
    sure, unsure = (p(face(valence=0.95, confidence=c), situation(**LOST_QUEEN)) for c in (1.0, 0.3))
    assert unsure < 0.35 < sure


@pytest.mark.parametrize(
    "seen", [face(t=-1.0), face(confidence=0.1), face(valence=float("nan")), FaceFeatures()]
)
def test_an_unusable_face_counts_as_none(seen):
    reading = readings(seen, situation())[-1]
    assert (reading.face, reading.p) == (False, 0.5)


def test_an_unchanged_face_earns_zero_whatever_the_game_did_since():
    later = situation(t=3, turn=2, state=0.5)
    out = readings(face(), situation(**LOST_QUEEN), later, face(t=4), Probe(stamp=Stamp(t=4.1), turn=1))
    before, after = out[1], out[-1]
    assert (after.purpose, after.turn, after.p) == ("after", 1, before.p)


def test_it_streams_twice_a_second_at_any_frame_rate():
    for rate in (4, 10, 30):
        assert len(readings(*(face(t=n / rate) for n in range(3 * rate)))) == 6


def test_a_missing_model_is_named():
    with pytest.raises(InputError, match=r"nowhere\.npz"):
        ValenceStage(ValenceSettings(model="nowhere.npz"), GameStart())


def test_the_stage_and_the_watcher_import_nothing_heavy():
    code = "import sys, perception.watcher; assert not {'numpy', 'cv2', 'mediapipe'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
