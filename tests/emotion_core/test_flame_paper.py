"""The worked numbers and examples of El-Nasr, Yen and Ioerger."""

import pytest
from pytest import approx

from emotion_core import Mood
from emotion_core.flame import (
    ActionValues,
    Conditioning,
    Evaluator,
    Patterns,
    QTable,
    Rule,
    expected_value,
    inhibited,
    intensity,
)

IGNORE_BALL = [(0.3, -1.5), (0.7, 2.5)]
PLAY_WITH_BALL = [(0.5, -3), (0.5, 5)]


def test_taking_the_dish_from_a_starving_pet_is_highly_undesired():
    evaluation = Evaluator().evaluate({"prevent starvation": -1}, {"prevent starvation": 1})
    assert evaluation.desirability == approx(-1)
    rule = Rule(impact="highly_negative", importance="extremely_important", then="highly_undesired")
    assert evaluation[1:] == ("prevent starvation", rule, 1)


def test_table_2_as_printed():
    assert intensity.hope(0.8, 1, printed=True) == approx(0.8205, abs=1e-4)  # the student's A grade
    assert intensity.joy(0.25, 0.5, printed=True) == approx(0.5)
    assert intensity.distress(0.5, -0.4) == intensity.fear(0.5, -0.4) == approx(0.9)
    assert intensity.disappointment(0.6, 0.5) == approx(0.3)
    assert intensity.relief(0.6, -0.5, printed=True) == approx(-0.3)


def test_the_default_turns_two_signs():
    assert intensity.joy(0.5, 0.9, printed=True) < intensity.joy(0.5, 0.1, printed=True)
    assert intensity.joy(0.25, 0.5) == approx(1.2)
    assert intensity.relief(0.6, -0.5) == approx(0.3)


def test_hope_rises_with_certainty_though_the_text_says_that_it_falls():
    assert intensity.hope(0.9, 0.5, printed=True) > intensity.hope(0.8, 0.5, printed=True)


def test_a_negative_mood_lets_weaker_anger_inhibit_joy():
    mood = Mood()
    for name in ("distress", "joy", "fear", "pride", "shame"):
        mood.record([(name, 0.5)])
    assert mood.value == approx(-0.1)
    assert inhibited({"joy": 0.25, "anger": 0.20}, mood.value) == {"joy"}
    assert inhibited({"joy": 0.20, "anger": 0.25}, 0.1) == {"anger"}
    assert inhibited({"joy": 0.26, "anger": 0.20}, mood.value) == {"anger"}
    assert inhibited({"joy": 0.5, "distress": 0.5}, 0.0) == {"joy"}


def test_mood_forgets_all_but_five_moments():
    mood = Mood()
    for name, level in [("distress", 1.0)] + [("joy", 0.1)] * 5:
        mood.record([(name, level)])
    assert mood.value == approx(0.1)


@pytest.mark.parametrize(("painful", "painless", "expected"), [(1, 0, 0.3), (1, 99, 0.003), (90, 10, 0.27)])
def test_the_needle(painful, painless, expected):
    conditioning = Conditioning()
    for felt in [{"pain": 0.3}] * painful + [{}] * painless:
        conditioning.observe("needle", felt)
    assert conditioning.expected("needle") == {"pain": approx(expected)}


def test_with_no_mood_ignoring_the_ball_is_better():
    assert (expected_value(IGNORE_BALL), expected_value(PLAY_WITH_BALL)) == approx((1.3, 1))


def test_in_a_good_mood_playing_is_better():
    assert expected_value(IGNORE_BALL, 1, 0.5, printed=True) == approx(2.7)
    assert expected_value(PLAY_WITH_BALL, 1, 0.5, printed=True) == approx(3)


def test_the_printed_alpha_is_a_negative_probability():
    def alpha(chance, **options):
        return -expected_value([(1 - chance, -1), (chance, 1e-12)], 1, 0.5, **options) / (1 - chance)

    assert alpha(0.7, printed=True) == approx(-0.167, abs=1e-3)
    assert alpha(0.5, printed=True) == approx(0.5)
    assert alpha(0.7) == approx(0, abs=1e-9)
    assert expected_value(IGNORE_BALL, 1, 0.5) == approx(2.5)


def test_a_q_table_learns_the_ball_example():
    table = QTable(discount=0.5)
    for action, outcomes in (("ignore", IGNORE_BALL), ("play", PLAY_WITH_BALL)):
        for probability, value in outcomes:
            table.observe(str(value), "stay", value, "end")
            for _ in range(round(10 * probability)):
                table.observe("s0", action, 0, str(value))
    assert (table.value("s0", "ignore"), table.value("s0", "play")) == approx((0.5 * 1.3, 0.5 * 1))
    assert table.value("s0", "play", mood=1, bias=0.5) == approx(0.5 * 3)
    assert table.value("s0", "play", mood=-1, bias=0.5) == approx(0.5 * -1)


def test_patterns_back_off_from_two_actions_to_one_to_none():
    patterns = Patterns(enough=1)
    for action in ["kitchen", "cupboard", "feed"] * 3 + [
        "kitchen",
        "cupboard",
        "leave",
        "kitchen",
        "cupboard",
    ]:
        patterns.observe(action)
    assert patterns.predict() == {"feed": 0.75, "leave": 0.25}
    assert patterns.probability("kitchen") == approx(5 / 14)
    patterns.recent = ("garden", "kitchen")
    assert patterns.predict() == {"cupboard": 1}
    patterns.recent = ("kitchen", "garden")
    assert patterns.predict()["feed"] == approx(3 / 14)


def test_barking_is_worth_the_mean_of_a_yell_and_a_hit():
    values = ActionValues()
    values.observe("bark", -2)
    values.observe("bark", -6)
    assert (values.value("bark"), values.value("sit")) == (-4, None)
