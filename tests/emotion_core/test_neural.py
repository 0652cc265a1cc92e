import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from emotion_core import EmotionError
from emotion_core.neural import (
    DECAY,
    Annotation,
    LinearCalculator,
    NeuralAgent,
    dump_personality,
    load_personality,
    random_sequences,
    score,
    train,
    train_elman,
)

STEPS = st.lists(
    st.tuples(st.sampled_from(["gift", "threat"]), st.floats(-5, 5), st.floats(0, 3)), max_size=8
)


def episodes(seed, count=8):
    """A gift gives joy and ends fear; a threat gives fear. Their half-lives are 1 and 4 seconds."""
    rng = random.Random(seed)
    for _ in range(count):
        joy, fear, episode = 0.0, 0.0, []
        for t in range(20):
            event, size = rng.choice(["gift", "threat", DECAY]), rng.random()
            joy, fear = joy * 0.5, fear * 0.5**0.25
            joy, fear = {
                "gift": (max(joy, size**2), 0),
                "threat": (joy, max(fear, size)),
                DECAY: (joy, fear),
            }[event]
            episode.append(Annotation(t, event, {"size": size}, {"joy": joy, "fear": fear}))
        yield episode


@pytest.fixture(scope="module", params=["linear", "elman"])
def personality(request):
    return train(list(episodes(0)), calculator=request.param)


def run(agent, steps):
    for event, size, seconds in steps:
        agent.perceive(event, {"size": size})
        agent.advance(seconds)
    return agent


def test_it_follows_its_trainer_on_new_episodes(personality):
    error, baseline = score(personality, list(episodes(1)))
    assert error < min(0.03, baseline / 5)


def test_each_emotion_learns_its_own_decay(personality):
    agent = run(NeuralAgent(personality), [("gift", 0.9, 0), ("threat", 0.8, 0)])
    before = agent.emotions
    agent.advance(2)
    assert agent.emotions == approx({"joy": before["joy"] / 4, "fear": before["fear"] * 0.5**0.5}, abs=0.04)


@given(steps=STEPS)
def test_intensities_stay_in_range_and_fade(personality, steps):
    agent = run(NeuralAgent(personality), steps)
    for _ in range(5):
        before = agent.emotions
        agent.advance(1)
        assert all(0 <= level <= before[name] <= 1 for name, level in agent.emotions.items())
    agent.advance(120)
    assert agent.emotions == {"joy": 0, "fear": 0}


@given(first=STEPS, second=STEPS)
def test_saved_weights_and_state_resume_exactly(personality, first, second):
    agent = run(NeuralAgent(personality), first)
    resumed = NeuralAgent(load_personality(dump_personality(personality)), agent.dumps())
    for each in (agent, resumed):
        each.advance(0.3)
    assert run(resumed, second).dumps() == run(agent, second).dumps()


def test_the_same_seed_gives_the_same_weights():
    first, second, other = (dump_personality(train(list(episodes(0, 1)), seed=seed)) for seed in (3, 3, 4))
    assert first == second != other


def test_inverting_the_calculator_finds_the_impulse(personality):
    calculator, target = personality.calculator, np.array([0.2, 0.7])
    state = calculator.step(calculator.rest(), np.array([0.6, 0.1]))
    impulse = calculator.invert(state, target, np.zeros(2))
    assert calculator.monitor(calculator.step(state, impulse)) == approx(target, abs=0.005)


def test_of_many_impulses_the_inverse_takes_the_nearest():
    impulse = LinearCalculator(2).invert(np.array([0.3, 0.3]), np.zeros(2), np.array([-0.8, 0.1]))
    assert impulse == approx([-0.8, -0.3])


def test_the_elman_network_learns_dynamics_that_it_does_not_start_with():
    rule = LinearCalculator(2, retention=0.4)
    elman = train_elman(*random_sequences(rule))
    impulses, states = random_sequences(rule, seed=1)
    state, errors = elman.rest(), []
    for impulse, wanted in zip(impulses, states, strict=True):
        state = elman.step(state, impulse)
        errors.append(np.abs(elman.monitor(state) - wanted).mean())
    assert max(errors) < 0.02


def test_bad_events_are_refused(personality):
    agent = NeuralAgent(personality)
    for event, features, message in [
        ("gifts", {"size": 1}, "Did you mean 'gift'"),
        ("gift", {}, "needs the feature size"),
        ("gift", {"size": float("nan")}, "size must be a number"),
    ]:
        with pytest.raises(EmotionError, match=message):
            agent.perceive(event, features)


@pytest.mark.parametrize("weights", [[], [1.0], [[1.0], [1.0, 2.0]], [[1.0]], "x", [[None]]], ids=str)
def test_misshapen_weights_are_refused(personality, weights):
    file = json.loads(dump_personality(personality))
    file["data"]["events"]["gift"]["appraiser"]["linear"] = weights
    with pytest.raises(EmotionError):
        load_personality(json.dumps(file))


def test_bad_annotations_are_refused():
    with pytest.raises(EmotionError, match="at least one event"):
        train([[]])
    with pytest.raises(EmotionError, match="time since"):
        train([[Annotation(2, "a", {}, {"joy": 1}), Annotation(1, "a", {}, {"joy": 1})]])
