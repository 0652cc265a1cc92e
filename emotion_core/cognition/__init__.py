"""A virtual agent's cognition: objects, percepts, knowledge, memory, goals and actions."""

from emotion_core.cognition.chromosome import Chromosome
from emotion_core.cognition.errors import CognitionError, IncoherenceError
from emotion_core.cognition.expert import Inference, KnowledgeBase, Rule
from emotion_core.cognition.goals import Action, ActionEngine, Goal, GoalEngine, InternalStates
from emotion_core.cognition.knowledge import (
    Analyser,
    KnowledgeBuffer,
    KnowledgeMotor,
    KnowledgeUpdater,
    Percept,
)
from emotion_core.cognition.memory import CompetitiveMemory, Neuron, Trace

__all__ = [
    "Action",
    "ActionEngine",
    "Analyser",
    "Chromosome",
    "CognitionError",
    "CompetitiveMemory",
    "Goal",
    "GoalEngine",
    "IncoherenceError",
    "Inference",
    "InternalStates",
    "KnowledgeBase",
    "KnowledgeBuffer",
    "KnowledgeMotor",
    "KnowledgeUpdater",
    "Neuron",
    "Percept",
    "Rule",
    "Trace",
]
