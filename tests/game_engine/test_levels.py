import random

import pytest

from game_engine.levels import next_level


@pytest.mark.parametrize(
    ("history", "level"),
    [
        ([], 2),
        ([(2, "child")], 3),
        ([(2, "child"), (3, "child")], 5),
        ([(2, "robot"), (1, "child")], 2),
        ([(4, "draw")], 4),
        ([(1, "robot")], 1),
        ([(9, "child"), (10, "child")], 10),
        ([(6, "robot"), (5, "none"), (0, "child")], 5),
    ],
)
def test_the_next_level_follows_the_results(history, level):
    assert next_level(history) == level


@pytest.mark.parametrize("strength", [2, 5, 8])
def test_a_child_comes_to_win_about_half(strength):
    rng, history = random.Random(0), []
    for _ in range(200):
        level = next_level(history)
        history.append((level, "child" if rng.random() < 1 / (1 + 2.5 ** (level - strength)) else "robot"))
    assert 0.4 < sum(winner == "child" for _, winner in history) / 200 < 0.6
