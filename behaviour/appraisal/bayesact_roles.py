"""The buddy's two BayesAct roles, helper and rival, and how each maps game events to EPA behaviours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from behaviour.appraisal.model import GameEvent
from buddy_types import Manner
from buddy_types.documents import read_yaml
from buddy_types.resources import config_path
from emotion_core.act import SCALE, Parameters

Triple = tuple[float, float, float]
Vector = NDArray[np.float64]

_BLUNDER = 0.4  # the loss of winning chances at which a move counts as wholly bad
_WORTH = {"pawn": 0.2, "knight": 0.5, "bishop": 0.5, "rook": 0.7, "queen": 1.0}


@dataclass(frozen=True, kw_only=True)
class Role:
    """An identity, and what the game's events mean to it. The config file explains each field."""

    identity: Triple
    ordinary: Triple
    play: Triple
    standing: Triple
    face: Triple
    guess: Triple
    endings: dict[str, Triple]
    deeds: dict[str, Triple]
    labels: dict[str, dict[str, Triple]]

    def child_behaviour(self, event: GameEvent) -> Vector | None:
        """The child's behaviour as an EPA vector; None if the event is not the child's."""
        if event.kind == "end" and event.outcome and event.outcome.winner in self.endings:
            return np.array(self.endings[event.outcome.winner])
        if event.kind != "child_move" or event.situation is None:
            return None
        situation = event.situation
        if situation.judgement == "good":
            windfall = max(0.0, situation.evolution, event.surprise)
            play = min(1.0, 0.08 + 1.5 * windfall + 0.5 * _WORTH.get(situation.captures.child or "", 0.0))
        else:
            play = -min(1.0, situation.loss / _BLUNDER)
        strengths = np.array([1.0, play, situation.state, 2 * event.valence - 1])
        parts = np.array([self.ordinary, self.play, self.standing, self.face if event.face else self.guess])
        behaviour: Vector = np.clip(strengths @ parts, -SCALE, SCALE)
        return behaviour

    def own_behaviour(self, event: GameEvent, usual: Vector) -> Vector | None:
        """The buddy's behaviour as an EPA vector, for a take-back, weak move or capture; else None."""
        if event.kind == "takeback":
            return np.array(self.deeds["takeback"])
        if event.kind == "robot_move" and event.gift:
            return np.array(self.deeds["gift"])
        if event.kind == "robot_move" and event.captured in _WORTH:
            deed: Vector = usual + _WORTH[event.captured] * (np.array(self.deeds["capture"]) - usual)
            return deed
        return None


@dataclass(frozen=True, kw_only=True)
class Roles:
    """The shipped sentiments and parameters."""

    filter: Parameters
    confident: Triple
    discouraged: Triple
    manners: dict[Manner, Triple]
    gain: float
    half_life: float
    mood_half_life: float
    helper: Role
    rival: Role


@cache
def load_roles() -> Roles:
    """The contents of `config/appraisal/bayesact.yaml`."""
    return read_yaml(config_path("appraisal", "bayesact.yaml"), Roles)
