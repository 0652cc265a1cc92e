"""An OCC model that is trained from annotated events. Training needs the `train` extra."""

from emotion_core.neural.calculator import ElmanCalculator, LinearCalculator
from emotion_core.neural.fitting import random_sequences, train_elman
from emotion_core.neural.model import DECAY, EventChannel, NeuralAgent, Personality
from emotion_core.neural.network import Network
from emotion_core.neural.training import Annotation, Score, score, train
from emotion_core.neural.weights import dump_personality, load_personality

__all__ = [
    "DECAY",
    "Annotation",
    "ElmanCalculator",
    "EventChannel",
    "LinearCalculator",
    "Network",
    "NeuralAgent",
    "Personality",
    "Score",
    "dump_personality",
    "load_personality",
    "random_sequences",
    "score",
    "train",
    "train_elman",
]
