"""The buddy's two BayesAct roles, helper and rival, and how each maps game events to EPA behaviours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from behaviour.appraisal import outlook
from behaviour.appraisal.model import GameEvent
from buddy_types import Manner
from buddy_types.documents import read_yaml
from buddy_types.resources import config_path
from emotion_core.act import SCALE, Agent, Parameters

Triple = tuple[float, float, float]
Vector = NDArray[np.float64]

_BLUNDER = 0.4  # the loss of winning chances at which a move counts as wholly bad
_BLUNDER_PAWNS = 8.0  # the same in a lost position
_WORTH = {"pawn": 0.2, "knight": 0.5, "bishop": 0.5, "rook": 0.7, "queen": 1.0}


def _defends(event: GameEvent) -> bool:
    """Whether a helper has seen a good defence."""
    return not event.competitive and event.situation is not None and outlook.is_good_defence(event.situation)


@dataclass(frozen=True, kw_only=True)
class Role:
    """An identity, and what the game's events mean to it. The config file explains each field."""

    identity: Triple
    ordinary: Triple
    play: Triple
    standing: Triple
    face: Triple
    guess: Triple
    plight: Triple
    upset: Triple
    defence: Triple
    endings: dict[str, Triple]
    deeds: dict[str, Triple]
    labels: dict[str, dict[str, Triple]]

    def child_behaviour(self, event: GameEvent) -> Vector | None:
        """The child's behaviour as an EPA vector; None if the event is not the child's."""
        if event.kind == "end" and event.outcome:
            ending = self.endings.get("failed" if event.outcome.reason == "failed" else event.outcome.winner)
            return None if ending is None else np.array(ending)
        if event.kind == "concern":
            return np.add(self.ordinary, self.upset)
        if event.kind != "child_move" or event.situation is None:
            return None
        situation = event.situation
        losing, defends = outlook.is_losing(event), _defends(event)
        if losing and event.competitive:  # one move changes little
            play = 0.0
        elif losing and not defends:  # few chances are left to lose, so the material counts too
            play = -min(1.0, max(situation.loss / _BLUNDER, outlook.pawns_lost(situation) / _BLUNDER_PAWNS))
        elif situation.judgement == "good":
            windfall = max(0.0, situation.evolution, event.surprise)
            play = min(1.0, 0.08 + 1.5 * windfall + 0.5 * _WORTH.get(situation.captures.child or "", 0.0))
        else:
            play = -min(1.0, situation.loss / _BLUNDER)
        parts = (
            (1.0, self.ordinary),
            (min(play, 0.0) if event.upset else play, self.play),  # a gain that she does not enjoy is none
            (situation.state, self.standing),
            (2 * event.valence - 1, self.face if event.face else self.guess),
            (losing * (1.0 + outlook.is_mated(event)) * (not defends), self.plight),
            (event.upset, self.upset),
            (defends, self.defence),
        )
        behaviour: Vector = np.clip(sum(strength * np.array(part) for strength, part in parts), -SCALE, SCALE)
        return behaviour

    def labels_for(self, event: GameEvent) -> dict[str, Triple]:
        """The feelings that can name a change in the buddy's emotion after this event."""
        moved = event.kind == "child_move"
        if event.outcome and event.outcome.reason == "failed":
            return self.labels["failed"]
        if event.kind == "concern" or event.upset:
            return self.labels["upset"]
        if event.kind == "end":
            return self.labels["end"]
        if outlook.is_mated(event):
            return self.labels["mated"]
        if outlook.is_losing(event):
            return self.labels["defence" if moved and _defends(event) else "losing"]
        return self.labels["reprieve" if outlook.reopened(event) > 0 else event.kind]

    def own_behaviour(self, event: GameEvent, usual: Vector) -> Vector | None:
        """The buddy's behaviour as an EPA vector, for a take-back, weak move or capture; else None."""
        if event.kind == "takeback":
            return np.array(self.deeds["takeback"])
        if event.kind == "robot_move" and event.gift:
            return np.array(self.deeds["gift"])
        if event.kind == "robot_move" and event.won_piece in _WORTH:
            deed: Vector = usual + _WORTH[event.won_piece] * (np.array(self.deeds["capture"]) - usual)
            return deed
        return None


@dataclass(frozen=True, kw_only=True)
class Roles:
    """The shipped sentiments and parameters."""

    filter: Parameters
    confident: Triple
    discouraged: Triple
    manners: dict[Manner, Triple]
    strategies: dict[str, Triple]
    gain: float
    half_life: float
    mood_half_life: float
    helper: Role
    rival: Role

    def confidence(self, agent: Agent) -> float:
        """The belief, from 0 to 1, that the child is nearer a confident player than a discouraged one."""
        high, low = np.array(self.confident), np.array(self.discouraged)
        identities = agent.particles.fundamentals[:, 6:]
        return float(agent.weights @ ((identities - (high + low) / 2) @ (high - low) > 0))


@cache
def load_roles() -> Roles:
    """The contents of `config/appraisal/bayesact.yaml`."""
    return read_yaml(config_path("appraisal", "bayesact.yaml"), Roles)
