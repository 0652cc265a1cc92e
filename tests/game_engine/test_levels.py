import random

import pytest

from game_engine.levels import Result, nearest_level, next_strength, rung_of


def after(results):
    """The strengths that follow each of a new child's results on the automatic level."""
    history = []
    for result in results:
        history.append(Result(next_strength(history), {"W": 1, "D": 0, "L": -1}[result]))
    return next_strength(history)


@pytest.mark.parametrize(
    ("results", "strength"),
    [
        ("", 2),
        ("D", 2),
        ("W", 3),
        ("WW", 5),
        ("WWL", 4),
        ("WWLW", 4.67),
        ("WWLL", 2),
        ("WWLWWW", 6.67),
        ("L", 0.8),
        ("LL", 0.4),
        ("LLLLLL", 0.2),
        ("LLLLLLW", 0.33),
        ("WWWWWWWW", 10),
        ("WWWWWWWWL", 9),
    ],
)
def test_the_strength_follows_the_results(results, strength):
    assert after(results) == strength


@pytest.mark.parametrize(
    ("level", "score", "strength"), [(10, -1, 3), (1, 1, 3), (8, 0, 3), (6, 1, 8), (3, -1, 2), (1, -1, 0.8)]
)
def test_a_fixed_level_counts_only_when_its_result_is_news(level, score, strength):
    assert next_strength([Result(2, 1), Result(level, score, fixed=True)]) == strength


def test_a_close_game_moves_the_strength_less():
    assert next_strength([Result(2, 1), Result(3, -0.25)]) == 2.75


@pytest.mark.parametrize(("strength", "level"), [(0.2, 1), (1.49, 1), (2.5, 3), (10, 10)])
def test_the_nearest_level_is_one_that_can_be_fixed(strength, level):
    assert nearest_level(strength) == level


@pytest.mark.parametrize("match", [0.6, 2, 5, 8])
def test_a_child_comes_to_win_somewhat_more_than_half(match):
    rng, history = random.Random(0), []
    for _ in range(200):
        strength = next_strength(history)
        chance = 1 / (1 + 2.5 ** (rung_of(strength) - rung_of(match)))
        history.append(Result(strength, 1 if rng.random() < chance else -1))
    assert 0.5 < sum(result.score > 0 for result in history) / 200 < 0.7
