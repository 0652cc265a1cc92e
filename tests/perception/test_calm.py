from dataclasses import replace

import pytest

import buddy_types as bt
from perception.calm import is_calm

START = bt.GameStart(game=2)
POSITION = bt.Position(game=2, status="child", change="robot_move")
LEVEL = bt.Situation(game=2, ply=9, move="", fen="", state=-0.05, evolution=-0.03)


@pytest.mark.parametrize("situation", [None, LEVEL, replace(LEVEL, game=1, state=-1.0)])
def test_an_opening_or_a_level_game_is_calm(situation):
    assert is_calm(START, POSITION, situation)


@pytest.mark.parametrize(
    "change", [{"state": -0.4}, {"state": 0.6, "judgement": "blunder"}, {"state": -0.1, "evolution": -0.3}]
)
def test_a_setback_is_not(change):
    assert not is_calm(START, POSITION, replace(LEVEL, **change))


@pytest.mark.parametrize(
    "change", [{"captured": "queen"}, {"status": "over"}, {"status": "offer"}, {"paused": True}, {"game": 1}]
)
def test_nor_is_a_lost_piece_or_a_game_that_is_not_on(change):
    assert not is_calm(START, replace(POSITION, **change), LEVEL)


def test_nor_is_a_game_whose_state_is_unknown():
    assert not is_calm(None, None, None)
    assert not is_calm(replace(START, moves=("f2f3", "e7e5")), POSITION, None)
