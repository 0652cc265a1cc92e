"""Affect control theory, and Hoey's BayesAct."""

from emotion_core.act.agent import Agent
from emotion_core.act.classic import Interaction, characteristic_emotion, deflection, emotion
from emotion_core.act.defaults import EMOTIONS, IMPRESSIONS
from emotion_core.act.dictionary import Dictionary, parse_dictionary
from emotion_core.act.epa import SCALE, ActError, Epa
from emotion_core.act.equations import Equations, parse_equations
from emotion_core.act.model import BayesAct
from emotion_core.act.particles import Application, Parameters, Particles
from emotion_core.act.planner import Plan, Planner

__all__ = [
    "EMOTIONS",
    "IMPRESSIONS",
    "SCALE",
    "ActError",
    "Agent",
    "Application",
    "BayesAct",
    "Dictionary",
    "Epa",
    "Equations",
    "Interaction",
    "Parameters",
    "Particles",
    "Plan",
    "Planner",
    "characteristic_emotion",
    "deflection",
    "emotion",
    "parse_dictionary",
    "parse_equations",
]
