import dataclasses
import math
import statistics

import numpy as np
import pytest
from scipy import stats

import buddy_types as bt
from behaviour.effects import Played, advice, effects
from companion.bench.effects import Design, simulate
from tests.companion.classroom import due_turn, helped_turns


def encourage(turns):
    return effects(Played("ana", "game", turn) for turn in turns)["encourage"]


def test_a_rise_that_comes_anyway_is_no_effect():
    ignored, helped, harmed = (encourage(helped_turns(effect)) for effect in (0, 0.2, -0.05))
    assert (ignored.verdict, ignored.effect) == ("unclear", 0) and ignored.low < 0 < ignored.high
    assert (helped.verdict, helped.effect, helped.given, helped.controls) == ("helps", 0.2, 10, 10)
    assert harmed.verdict == "harms"


def test_with_nothing_to_adjust_for_it_is_the_two_sample_interval():
    rng = np.random.default_rng(0)
    given, controls = rng.normal(0.2, 0.1, 6), rng.normal(0.1, 0.1, 6)
    turns = [due_turn(n, change, "encourage") for n, change in enumerate(given)]
    found = encourage(turns + [due_turn(10 + n, change) for n, change in enumerate(controls)])
    expected = stats.ttest_ind(given, controls).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


def test_a_lower_start_or_an_easier_kind_of_turn_is_no_effect():
    rng, turns = bt.seeded(0), []
    for n in range(200):
        given = n % 2
        valence, blunder = rng.uniform(0.1, 0.35) - 0.1 * given, rng.random() < (0.2 if given else 0.7)
        change = 0.8 * (0.5 - valence) - 0.2 * blunder + rng.gauss(0, 0.02)
        available = ("encourage", "scaffold") if blunder else ("encourage",)
        turns.append(
            due_turn(n, change, "encourage" if given else None, valence=valence, available=available)
        )
    assert encourage(turns).effect == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    "unlike",
    [
        {"overridden": True},
        {"window": 9.0},
        {"withhold": 0.0},
        {"due": False},
        {"reward": None},
        {"reward": math.nan},
    ],
)
def test_turns_that_are_no_match_for_the_controls_are_left_out(unlike):
    others = [due_turn(100 + n, 0.9, "encourage", **unlike) for n in range(5)]
    assert encourage(helped_turns(0) + others) == encourage(helped_turns(0))


def test_it_says_when_it_cannot_tell_and_what_to_set():
    few, none = encourage(helped_turns(0.3, count=5)), encourage(helped_turns(0.3)[1::2])
    assert (few.verdict, few.effect, none.verdict, none.effect) == ("too_little", None, "no_controls", None)
    assert "too little" in few.text and "not measured" in none.text
    assert "empathy.withhold=" in advice([none])


def test_many_turns_of_a_few_neutral_children_count_as_a_few():
    def compared(children):
        rng, played = bt.seeded(1), []
        for child in range(children):
            own = rng.gauss(0.1, 0.1)
            for n in range(50):
                turn = due_turn(n, rng.gauss(own, 0.01), "encourage" if child % 2 else None)
                played.append(
                    Played(str(child), "game", dataclasses.replace(turn, withheld=False, withhold=0))
                )
        return effects(played)["encourage"]

    assert compared(4).verdict == "too_little"
    found = compared(8)
    assert (found.controls_from, found.unit) == ("neutral", "children") and found.high - found.low > 0.15
    assert "rival" in advice([found])


@pytest.mark.parametrize("responds", [False, True])
def test_the_real_stage_gives_controls_that_recover_the_truth(responds):
    turns, truths = simulate(Design(30, 2), responds, seed=0)
    assert statistics.fmean(p.turn.reward for p in turns if p.turn.reward is not None) > 0.02
    for name, found in effects(turns).items():
        assert found.effect == pytest.approx(truths[name], abs=0.08)
    assert (truths["scaffold"] > 0.05) == responds
