import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from behaviour.appraisal.bayesact import BayesActModel
from behaviour.appraisal.model import GameEvent
from buddy_types import START_FEN, InputError, Outcome, Situation


def move(gain=0.0, state=0.0, valence=None, competitive=False):
    situation = Situation(
        ply=1,
        move="e2e4",
        fen=START_FEN,
        state=state,
        evolution=gain,
        loss=max(0.0, -gain),
        judgement="blunder" if gain <= -0.3 else "good",
    )
    face = valence is not None
    return GameEvent(
        kind="child_move",
        t=0,
        competitive=competitive,
        situation=situation,
        valence=valence if face else 0.5,
        face=face,
    )


def after(*events, saved=None, seed=0):
    model = BayesActModel(seed, saved)
    return model, [model.appraise(event) for event in events][-1]


THRIVING, STRUGGLING = move(0.2, 0.5, 0.9), move(-0.5, -0.7, 0.1)


@pytest.mark.parametrize("seed", range(3))
def test_it_tells_a_confident_player_from_a_discouraged_one_and_speaks_to_suit(seed):
    model, felt = after(*[THRIVING] * 4, seed=seed)
    assert model.confidence > 0.9
    assert (felt.feelings[0].name, felt.manner, felt.mood > 0.3) == ("happy_for", "playful", True)
    assert "confident player" in felt.feelings[0].why
    felt = [model.appraise(STRUGGLING) for _ in range(5)][-1]
    assert model.confidence < 0.1
    assert (felt.feelings[0].name, felt.manner != "playful", felt.mood < -0.3) == ("pity", True, True)
    assert "discouraged player" in felt.feelings[0].why


def test_moves_alone_and_the_face_alone_both_count():
    def confidence(event):
        return after(*[event] * 5)[0].confidence

    assert confidence(move(-0.5)) < 0.2 < 0.8 < confidence(move(0.3))
    assert confidence(move(valence=0.05)) < 0.2 < 0.8 < confidence(move(valence=0.95))


@pytest.mark.parametrize("good_moves", [0, 3, 12])
def test_it_is_not_playful_when_a_blunder_upsets_the_child(good_moves):
    assert after(*[move()] * good_moves, STRUGGLING)[1].manner in ("warm", "calm")


@pytest.mark.parametrize(("gain", "name"), [(-0.5, "joy"), (0.4, "distress")])
def test_a_rival_feels_the_other_way(gain, name):
    assert after(move(gain, competitive=True))[1].feelings[0].name == name


@pytest.mark.parametrize(
    ("fields", "helper", "rival"),
    [
        ({"kind": "start"}, "joy", "hope"),
        ({"kind": "robot_move", "captured": "queen"}, "pity", "pride"),
        ({"kind": "robot_move", "gift": True}, "hope", "shame"),
        ({"kind": "takeback"}, "relief", "disappointment"),
        (
            {"kind": "end", "outcome": Outcome(winner="child", reason="checkmate")},
            "happy_for",
            "disappointment",
        ),
        ({"kind": "end", "outcome": Outcome(winner="robot", reason="checkmate")}, "pity", "satisfaction"),
    ],
)
def test_other_events(fields, helper, rival):
    felt = [after(GameEvent(t=0, competitive=competitive, **fields))[1] for competitive in (False, True)]
    assert [appraisal.feelings[0].name for appraisal in felt] == [helper, rival]


def test_feelings_fade_and_fading_changes_nothing():
    model, felt = after(STRUGGLING)
    assert model.fade(8).feelings[0].intensity == pytest.approx(felt.feelings[0].intensity / 2, abs=1e-3)
    assert model.fade(60).feelings == ()
    assert model.fade(0) == felt


def test_the_next_game_starts_from_what_it_learned():
    start = GameEvent(kind="start", t=0, competitive=False)
    low, high = (after(start, saved=after(*[event] * 6)[0].dump())[0] for event in (STRUGGLING, THRIVING))
    assert 0.1 < low.confidence < 0.4 < 0.6 < high.confidence < 0.9


@pytest.mark.parametrize("saved", ["{", "[]", '{"version": 1}', '{"version": 1, "child": [9, 0, 0]}'])
def test_a_damaged_note_is_refused(saved):
    with pytest.raises(InputError, match="damaged"):
        BayesActModel(0, saved)


@given(
    st.lists(st.builds(move, st.floats(-2, 2), st.floats(-1, 1), st.floats(0, 1), st.booleans()), max_size=6)
)
def test_any_game_stays_in_range(events):
    model = BayesActModel(0, None)
    for felt in map(model.appraise, events):
        assert -1 <= felt.mood <= 1
        assert all(0 < feeling.intensity <= 1 and feeling.why for feeling in felt.feelings)
    assert BayesActModel(0, model.dump()).dump() == model.dump()


def test_a_long_extreme_game_stays_finite():
    model, felt = after(*[move(2, 1, 1.0)] * 80, *[move(-2, -1, 0.0)] * 80)
    assert (felt.feelings[0].name, model.confidence < 0.1) in [("pity", True), ("distress", True)]


def test_another_process_gives_the_same_bits_without_scipy():
    script = (
        "import json, sys; from tests.behaviour.appraisal.test_bayesact_model import *;"
        "model, felt = after(*[THRIVING, STRUGGLING] * 5);"
        "print(json.dumps([repr(felt), model.confidence, 'scipy' in sys.modules]))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3])
    model, felt = after(*[THRIVING, STRUGGLING] * 5)
    assert json.loads(printed) == [repr(felt), model.confidence, False]
