"""Combines the child's face and the game into the probability that they feel positive."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

from buddy_types import FaceFeatures, GameStart, Message, Probe, Situation, Valence
from perception.curves import logit, sigmoid
from perception.priors import game_prior, gaze_prior
from perception.settings import ValenceSettings

if TYPE_CHECKING:
    from perception.joint_model import JointModel

STREAM_PERIOD = 0.5  # seconds


class ValenceStage:
    """Answers each Situation and Probe at once, and streams while a camera is on."""

    deadline: float | None = None

    def __init__(self, settings: ValenceSettings, start: GameStart) -> None:
        self._settings = settings
        self._face: FaceFeatures | None = None
        self._situations: dict[int, Situation] = {}
        self._turn = 0
        self._model: JointModel | None = None
        if settings.model:
            from perception.joint_model import load_joint_model  # only a lab's own model needs numpy

            self._model = load_joint_model(settings.model)

    def step(self, message: Message) -> list[Message]:
        """Take one input, and give the reading that it asks for, if any."""
        if isinstance(message, Situation):
            self._situations[message.turn] = message
            self._turn = max(self._turn, message.turn)
            return [self._read("turn", message.turn, message.t)]
        if isinstance(message, Probe):
            return [self._read("after", message.turn, message.t)]
        if isinstance(message, FaceFeatures):
            earlier, self._face = self._face, message
            if earlier is None or earlier.t // STREAM_PERIOD != message.t // STREAM_PERIOD:
                return [self._read("stream", self._turn, message.t)]
        return []

    def _seen(self, now: float) -> FaceFeatures | None:
        face = self._face
        if face is None or not face.face or now - face.t > self._settings.stale:
            return None
        sound = math.isfinite(face.valence + face.confidence + gaze_prior(face))
        return face if sound and face.confidence >= self._settings.min_confidence else None

    def _read(self, purpose: Literal["turn", "after", "stream"], turn: int, now: float) -> Valence:
        situation = self._situations.get(turn)
        game = self._settings.game_weight * game_prior(situation)
        face = self._seen(now)
        if face is None:
            return Valence(turn=turn, purpose=purpose, p=sigmoid(game), from_game=sigmoid(game))
        trust = min(face.confidence, 1.0)
        look = logit(face.valence) + self._settings.gaze_weight * gaze_prior(face)
        if self._model is not None:
            odds = trust * logit(self._model.valence(face, situation)) + (1 - trust) * game
        else:
            # The game's weight falls from 1 to 0.5 as the face gets more expressive.
            expressive = trust * abs(2 * sigmoid(look) - 1)
            odds = trust * look + (1 - expressive / 2) * game
        return Valence(
            turn=turn,
            purpose=purpose,
            p=sigmoid(odds),
            face=True,
            confidence=trust,
            from_face=sigmoid(look),
            from_game=sigmoid(game),
            gaze=face.gaze,
        )
