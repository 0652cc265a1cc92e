from pathlib import Path

import pytest
from pytest import approx

from behaviour.appraisal.neural import NeuralModel
from emotion_core import EmotionError, Emotivector
from emotion_core.flame import Character, Flame
from emotion_core.neural import NeuralAgent, load_personality

EVENTS = {"cupboard": {"by": "user"}, "feed": {"by": "user", "impact": {"food": 1}}, "beg": {"by": "self"}}
PET = Character.from_dict({"goals": {"food": 1}, "events": EVENTS})
OPENERS = {
    "emotivector": lambda text: Emotivector("change", state=text),
    "flame_state": lambda text: Flame.loads(PET, text),
    "flame_experience": lambda text: Flame(PET, text),
    "neural_personality": load_personality,
    "neural_state": lambda text: NeuralAgent(opened("neural_personality"), text),
    "move_patterns": lambda text: NeuralModel(0, text),
}


def sample(name):
    return (Path(__file__).parent / "samples" / f"{name}_v1.json").read_text(encoding="utf-8")


def opened(name):
    return OPENERS[name](sample(name))


def test_an_emotivector_goes_on_expecting():
    assert opened("emotivector").expected == approx(0.502)


def test_a_flame_state_goes_on_hoping():
    assert opened("flame_state").disconfirm("feed")[0].name == "disappointment"


def test_flame_experience_keeps_all_four_kinds_of_learning():
    experience = opened("flame_experience").experience
    assert experience.values.value("beg") == 0.5
    assert experience.conditioning.expected("dish")["joy"] > 0.5
    assert experience.impacts["food"].value("cupboard", "beg") >= 1
    assert experience.patterns.predict() == approx({"cupboard": 0.6, "feed": 0.4})


def test_a_neural_personality_and_its_state():
    assert NeuralAgent(opened("neural_personality")).perceive("gift", {"size": 0.5}) == approx(
        {"joy": 0.5}, abs=0.02
    )
    assert opened("neural_state").emotions == approx({"joy": 0.445}, abs=0.02)


def test_move_patterns():
    assert '"blunder":{"blunder":{"blunder":2}}' in opened("move_patterns").dump()


@pytest.mark.parametrize("name", OPENERS)
def test_a_newer_version_is_refused(name):
    with pytest.raises(EmotionError, match="has version 2"):
        OPENERS[name](sample(name).replace('"version":1', '"version":2'))
