import math
from dataclasses import replace

import pytest

import buddy_types as bt
from behaviour.empathy.settings import EmpathySettings
from behaviour.policies import create
from buddy_types.turns import TurnState
from tests.behaviour.stage_driver import Driver, advice, blunder, position, start, valence

THRIVING, STRUGGLING = (0.2, 0.5, 0.9), (-0.5, -0.7, 0.1)


def turn(gain, state, p):
    judged = {"loss": max(0.0, -gain), "judgement": "blunder" if gain < 0 else "good"}
    situation = bt.Situation(ply=1, move="e2e4", fen="", state=state, evolution=gain, **judged)
    return TurnState(1, situation=situation, valence=valence(1, p))


def watching(*moves, seed=0, **more):
    policy = create("bayesact", seed=seed, **more)
    for move in moves:
        policy.observe("ana", turn(*move))
    return policy


@pytest.mark.parametrize("seed", range(3))
def test_it_challenges_a_confident_child_and_guides_or_yields_to_a_discouraged_one(seed):
    high, low = (watching(*[move] * 4, STRUGGLING, seed=seed) for move in (THRIVING, STRUGGLING))
    assert low.confidence("ana") < 0.2 < 0.7 < high.confidence("ana")
    high, low = (policy.probabilities("ana", "setback") for policy in (high, low))
    assert high["scaffold"] + high["encourage"] > 0.6 < low["suggest"] + low["weak_move"]


def test_its_choices_follow_its_probabilities_and_asking_changes_nothing():
    asked, plain = watching(STRUGGLING), watching(STRUGGLING)
    chances = asked.probabilities("ana", "behind")
    asked.probabilities("rui", "setback")
    choices = [[policy.choose("ana", "behind") for _ in range(600)] for policy in (asked, plain)]
    assert choices[0] == choices[1]
    assert {name: choices[0].count(name) / 600 for name in chances} == pytest.approx(chances, abs=0.07)


def test_rewards_can_overrule_the_plan_for_that_child_alone():
    policy = create("bayesact")
    before = policy.probabilities("ana", "behind")
    for strategy, reward in [("suggest", -0.2), ("encourage", 0.3)] * 4:
        policy.update("ana", "behind", strategy, reward)
    assert before["encourage"] < 0.3 < 0.7 < policy.probabilities("ana", "behind")["encourage"]
    assert (policy.probabilities("rui", "behind"), policy.pulls) == (before, 8)


def test_a_plug_ins_strategy_and_a_broken_move_are_taken_in_stride():
    policy = watching(THRIVING, (0.0, math.nan, 0.5), strategies=("breathe", "suggest"))
    assert policy.choose("ana", "behind", ["breathe"]) == "breathe"
    policy.observe("ana", turn(*THRIVING))
    assert min(policy.probabilities("ana", "behind").values()) > 0


def test_the_empathy_stage_shows_it_every_move_and_a_game_repeats_exactly():
    def last_act(earlier):
        run = Driver("empathy", EmpathySettings(policy="bayesact"), start())
        for number, move in enumerate([earlier] * 4, 1):
            run.give(replace(turn(*move).judged, turn=number), valence(number, move[2]), advice(number))
            run.wait(10)
        run.wait(60)
        run.give(position(5, "judging", "child_move"), blunder(5), valence(5, 0.2), advice(5))
        return run.all(bt.Act)[-1]

    high, low = last_act(THRIVING), last_act((-0.5, -0.7, 0.36))
    assert high == last_act(THRIVING) and high.strategy
    scaffold = high.available.index("scaffold")
    assert high.probabilities[scaffold] > low.probabilities[scaffold]
