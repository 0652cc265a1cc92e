import math
import re
from pathlib import Path

import pytest
from pytest import approx

from emotion_core import EMOTIONS, EmotionError, EmotionModel
from emotion_core.act import BayesAct
from emotion_core.neural import NeuralAgent
from tests.emotion_core.pets import BEHAVIOURS, LABELS, believer, pets, trained_weights

README = (Path(__file__).parents[2] / "emotion_core/README.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def weights():
    return trained_weights()


@pytest.fixture(params=["flame", "neural", "bayesact"])
def name(request):
    return request.param


@pytest.fixture
def model(name, weights):
    return pets(weights)[name]


def test_a_model_starts_calm(model):
    assert isinstance(model, EmotionModel)
    assert (model.intensities, model.mood) == ({}, 0)


@pytest.mark.parametrize(("event", "emotion", "sign"), [("fed", "joy", 1), ("hit", "distress", -1)])
def test_an_event_raises_an_emotion_and_a_mood_that_fade(model, event, emotion, sign):
    model.perceive(event)
    felt, mood = model.intensities, model.mood
    assert next(iter(felt)) == emotion and felt[emotion] > 0.3 and sign * mood > 0
    model.advance(2)
    assert 0 < model.intensities[emotion] < felt[emotion]
    model.advance(seconds=58)
    assert model.intensities == {} and model.mood == approx(mood / 2)


def test_readings_have_the_same_types_and_depend_only_on_the_input(model, name, weights):
    unread = pets(weights)[name]
    for step, event in enumerate(["fed", "hit", "hit", "fed", "fed", "fed"] * 5):
        for pet in (model, unread):
            pet.perceive(event, {"size": 0.5})
            pet.advance(step % 4)
        levels = list(model.intensities.values())
        assert set(model.intensities) <= set(EMOTIONS) and levels == sorted(levels, reverse=True)
        assert all(type(level) is float and 0 < level <= 1 for level in levels)
        assert type(model.mood) is float and -1 <= model.mood <= 1
        model.intensities.clear()
    assert (model.intensities, model.mood) == (unread.intensities, unread.mood)


def test_bad_input_is_refused_and_changes_nothing(model):
    model.perceive("fed")
    before = model.intensities, model.mood
    with pytest.raises(EmotionError, match="Did you mean 'fed'"):
        model.perceive("feed")
    for seconds in (-1, math.nan, math.inf, "1"):
        with pytest.raises(EmotionError, match="seconds"):
            model.advance(seconds)
    assert (model.intensities, model.mood) == before


def test_a_neural_mood_is_saved_and_calmed(weights):
    agent = pets(weights)["neural"]
    agent.perceive("hit")
    assert NeuralAgent(agent.personality, agent.dumps()).mood == agent.mood < 0
    agent.calm()
    assert agent.mood == 0


def test_the_bayesact_adapter_updates_the_belief_as_the_bare_agent_does():
    events = BEHAVIOURS | {"bite": ("agent", (-2, 1, 1)), "sit": ("agent", (0, 0, 0))}
    model, bare = BayesAct(believer(), events, LABELS), believer()
    model.perceive("fed")
    model.perceive("bite")
    bare.observe((2, 1, 0))
    bare.act((-2, 1, 1))
    assert model.agent.client == bare.client and list(model.intensities) == ["distress"]
    model.perceive("sit")
    assert model.intensities == {}


def test_bayesact_feels_nothing_if_no_label_points_that_way():
    model = BayesAct(believer(), BEHAVIOURS, {"joy": LABELS["joy"]})
    model.perceive("hit")
    assert (model.intensities, model.mood) == ({}, 0)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"labels": {}}, "at least one label"),
        ({"labels": {"joy": (0, 0, 0)}}, "none may be"),
        ({"labels": {"glee": (1, 1, 1)}}, "unknown emotion"),
        ({"events": {"fed": ("owner", (1, 1, 1))}}, "unknown actor"),
        ({"events": {"fed": (1, 1, 1)}}, "an actor and a behaviour"),
        ({"events": {"fed": ("client", (1, 1))}}, "fed must be 3"),
        ({"half_life": 0}, "half_life"),
    ],
)
def test_bayesact_refuses_a_bad_definition(wrong, message):
    with pytest.raises(EmotionError, match=message):
        BayesAct(believer(), **{"events": BEHAVIOURS, "labels": LABELS} | wrong)


@pytest.mark.parametrize("code", re.findall(r"^```python\n(.*?)^```", README, re.M | re.S), ids=lambda _: "")
def test_a_readme_example_runs(code):
    exec(code, {})
