"""The same pet in each model. It imports only the library, so that it also runs where that is alone."""

from emotion_core.act import Agent, BayesAct
from emotion_core.flame import Character, Flame
from emotion_core.neural import Annotation, NeuralAgent, dump_personality, load_personality, train

LABELS = {"joy": (2.5, 1.8, 1.2), "distress": (-2.2, -1.8, -1.0)}
BEHAVIOURS = {"fed": ("client", (2, 1, 0)), "hit": ("client", (-2, 1, 1.5))}


def trained_weights():
    fed, hit = Annotation(0, "fed", {}, {"joy": 0.8}), Annotation(0, "hit", {}, {"distress": 0.8})
    return dump_personality(train([[fed, hit], [hit, fed]]))


def believer():
    return Agent((1.5, 0.5, 1.0), (1.0, 1.5, 0.0))


def pets(weights):
    events = {"fed": {"impact": {"thrive": 0.9}}, "hit": {"impact": {"thrive": -0.9}}}
    return {
        "flame": Flame(
            Character.from_dict({"goals": {"thrive": 1}, "variables": ["size"], "events": events})
        ),
        "neural": NeuralAgent(load_personality(weights)),
        "bayesact": BayesAct(believer(), BEHAVIOURS, LABELS),
    }
