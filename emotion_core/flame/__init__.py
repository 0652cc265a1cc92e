"""FLAME: goals, fuzzy desirability, OCC emotions, mood, decay and learning."""

from emotion_core.flame import intensity
from emotion_core.flame.agent import Flame
from emotion_core.flame.character import BehaviourRule, Character, EventType, Motivation, Parameters
from emotion_core.flame.conditioning import Conditioning
from emotion_core.flame.emotion import Emotion
from emotion_core.flame.evaluation import Evaluation, Evaluator, JointRule, Rule
from emotion_core.flame.experience import Experience
from emotion_core.flame.filtering import inhibited
from emotion_core.flame.fuzzy import FuzzySet
from emotion_core.flame.patterns import Patterns
from emotion_core.flame.reinforcement import QTable, expected_value
from emotion_core.flame.values import ActionValues

__all__ = [
    "ActionValues",
    "BehaviourRule",
    "Character",
    "Conditioning",
    "Emotion",
    "Evaluation",
    "Evaluator",
    "EventType",
    "Experience",
    "Flame",
    "FuzzySet",
    "JointRule",
    "Motivation",
    "Parameters",
    "Patterns",
    "QTable",
    "Rule",
    "expected_value",
    "inhibited",
    "intensity",
]
