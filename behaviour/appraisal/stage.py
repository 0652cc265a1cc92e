"""Turns each event of a game into the buddy's emotion."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from behaviour.appraisal.model import Appraisal, AppraisalModel, GameEvent
from behaviour.appraisal.settings import AppraisalSettings
from buddy_types import (
    Distress,
    Emotion,
    Feeling,
    GameStart,
    Learned,
    Message,
    Position,
    Situation,
    Valence,
)
from emotion_core import Anticipation, Emotivector

T = TypeVar("T")
Kind = Literal["start", "child_move", "robot_move", "takeback", "end"]

HISTORY_KEY = "appraisal.emotivector"
FINAL_SITUATION_WAIT = 5.0  # seconds
SAVE_EVERY = 5  # turns
FAINT = 0.05
MARGIN = 0.1  # in winning chances: a move that loses less is a good one, and so no punishment
SURPRISE_HALF_LIFE = 1.0  # seconds
MAX_FADING = 120.0  # seconds; a model that never comes to rest must not tick for ever

_log = logging.getLogger(__name__)


def create_model(settings: AppraisalSettings, seed: int = 0, saved: str | None = None) -> AppraisalModel:
    """The chosen model. Each is imported only when chosen."""
    if settings.model == "neural":
        from behaviour.appraisal.neural import NeuralModel

        return NeuralModel(seed, saved, settings.weights)
    if settings.model == "bayesact":
        from behaviour.appraisal.bayesact import BayesActModel

        return BayesActModel(seed, saved)
    from behaviour.appraisal.flame import FlameModel

    return FlameModel(seed, saved, settings.goals)


class AppraisalStage:
    """Joins the emotivector's anticipation with an appraisal model's emotions."""

    def __init__(
        self, settings: AppraisalSettings, start: GameStart, model: AppraisalModel | None = None
    ) -> None:
        self._settings = settings
        self._rival = start.setup.condition == "neutral"
        self._distressed = False
        self._unreadable: set[str] = set()
        self._key = f"appraisal.{settings.model}"
        self._model = model or self._restore(start, self._key, partial(create_model, settings, start.seed))
        self._emotivector = self._restore(
            start, HISTORY_KEY, lambda note: Emotivector(settings.anticipation, margin=MARGIN, state=note)
        )
        self._before_move: tuple[int, str, Situation | None] | None = None
        self._situation: Situation | None = None
        self._pending: Situation | None = None
        self._valence: Valence | None = None  # the latest that answers a turn
        self._used = Valence(purpose="turn", p=0.5)
        self._answered: set[int] = set()
        self._undone: set[int] = set()
        self._seen: set[tuple[str, int]] = set()
        self._ending: Position | None = None  # waits for the Situation of the move that ended the game
        self._over = False
        self._turn = 0
        self._surprise: tuple[Feeling, float] | None = None
        self._last_event = 0.0
        self._decay_at: float | None = None

    @property
    def deadline(self) -> float | None:
        """When the stage next wants a `Tick`."""
        if self._pending is not None:
            return self._pending.t + self._settings.valence_wait
        if self._ending is not None:
            return self._ending.t + FINAL_SITUATION_WAIT
        return self._decay_at

    def step(self, message: Message) -> list[Message]:
        """Take one input, and give the emotions and notes that follow from it."""
        now = message.t
        if isinstance(message, Valence):
            if message.purpose != "turn":
                return []
            self._valence = message
            return self._answer(now) if self._pending and self._pending.turn <= message.turn else []
        if isinstance(message, Situation):
            return self._on_situation(message)
        if isinstance(message, Position):
            return self._on_position(message)
        if isinstance(message, Distress):
            self._distressed = message.active
            return []
        if isinstance(message, GameStart):
            return [self._feel(self._event("start", now), 0)] if self._is_new("start", 0) else []
        if (deadline := self.deadline) is None or now < deadline:
            return []
        if self._pending is not None:
            return self._answer(now)
        if self._ending is not None:
            return self._end(self._ending, now)
        return [self._emotion("decay", self._model.fade(now), self._turn, now)]

    @property
    def _competitive(self) -> bool:
        return self._rival and not self._distressed

    def _restore(self, start: GameStart, key: str, build: Callable[[str | None], T]) -> T:
        fresh = build(None)  # first, so that a lab's faulty file is not taken for a faulty note
        if note := start.profile.note(key):
            try:
                return build(note)
            except ValueError as error:
                _log.warning("the note %s is left as it is, and not used: %s", key, error)
                self._unreadable.add(key)
        return fresh

    def _is_new(self, change: str, turn: int) -> bool:
        new = (change, turn) not in self._seen
        self._seen.add((change, turn))
        return new

    def _on_situation(self, situation: Situation) -> list[Message]:
        if not self._is_new("situation", situation.turn):
            return []
        out = self._answer(situation.t)
        self._pending = situation
        if self._valence is not None and self._valence.turn >= situation.turn:
            out += self._answer(situation.t)
        return out

    def _on_position(self, position: Position) -> list[Message]:
        now, change, turn = position.t, position.change, position.turn
        out: list[Message] = []
        if self._over:
            return out
        if change in ("robot_move", "takeback") and self._is_new(change, turn):
            out += self._answer(now)
            if change == "takeback":
                self._undone.add(turn - 1)
                self._undo()
                out.append(self._feel(self._event("takeback", now), turn))
            else:
                event = replace(
                    self._event("robot_move", now), captured=position.captured, gift=position.gift
                )
                out.append(self._feel(event, turn))
            # Notes are written here, since the child's move is on the latency path.
            if turn % SAVE_EVERY == 0 and position.status != "over":
                out += self._notes(final=False)
        if position.status == "over" and self._ending is None:
            self._ending = position
            if change != "child_move" or turn in self._answered:
                out += self._answer(now)
                out += self._end(position, now)
        return out

    def _answer(self, now: float) -> list[Message]:
        """React to the Situation that waits, if any, with its valence if that has come."""
        situation, self._pending = self._pending, None
        if situation is None:
            return []
        turn, valence = situation.turn, self._valence
        usable = valence is not None and valence.turn == turn and 0 <= valence.p <= 1
        self._used = valence if valence and usable else Valence(purpose="turn", p=0.5)
        if not math.isfinite(situation.state + situation.evolution + situation.loss):
            state = self._situation.state if self._situation else 0.0
            situation = replace(situation, state=state, evolution=0.0, loss=0.0)
        if not self._answered:
            self._emotivector.restart(situation.state - situation.evolution)
        self._answered.add(turn)
        self._before_move = (turn, self._emotivector.dumps(), self._situation)
        self._situation = situation
        felt = self._emotivector.observe(situation.state)
        event = replace(self._event("child_move", now), surprise=max(-2.0, min(2.0, felt.error)))
        sensation = felt.rival_sensation if event.competitive else felt.sensation
        out: list[Message] = [self._feel(event, turn, sensation, self._surprise_at(situation, felt))]
        self._undo()
        if self._ending is not None and self._ending.change == "child_move" and turn >= self._ending.turn:
            out += self._end(self._ending, now)
        return out

    def _undo(self) -> None:
        """A move that was taken back is no part of the history that the next one is held against."""
        if self._before_move is not None and self._before_move[0] in self._undone:
            _, history, self._situation = self._before_move
            self._emotivector = Emotivector(self._settings.anticipation, margin=MARGIN, state=history)
            self._before_move = None

    def _surprise_at(self, situation: Situation, felt: Anticipation) -> Feeling | None:
        threshold = self._settings.surprise
        if situation.judgement != "good" or felt.error < threshold or situation.evolution < threshold / 2:
            return None
        why = f"surprise: the child's chances are {situation.state:.2f}, and {felt.expected:.2f} was expected"
        return Feeling(name="surprise", intensity=min(1.0, 0.5 + felt.error), why=why)

    def _end(self, position: Position, now: float) -> list[Message]:
        self._ending, self._over = None, True
        event = replace(self._event("end", now), outcome=position.outcome)
        return [self._feel(event, position.turn), *self._notes(final=True)]

    def _notes(self, final: bool) -> list[Message]:
        history = "" if HISTORY_KEY in self._unreadable else self._emotivector.dumps()
        learned = "" if self._key in self._unreadable else self._model.dump()
        return [
            Learned(turn=self._turn, key=HISTORY_KEY, data=history),
            Learned(turn=self._turn, key=self._key, data=learned, final=final),
        ]

    def _event(self, kind: Kind, now: float) -> GameEvent:
        return GameEvent(
            kind=kind,
            t=now,
            competitive=self._competitive,
            situation=self._situation,
            valence=self._used.p,
            face=self._used.face,
        )

    def _feel(
        self, event: GameEvent, turn: int, sensation: str = "neutral", surprise: Feeling | None = None
    ) -> Emotion:
        appraisal = self._model.appraise(event)
        self._turn, self._last_event = max(self._turn, turn), event.t
        self._surprise = None
        if surprise is not None:
            # Surprise is the first reaction, so it leads whatever else is felt.
            strongest = max([surprise.intensity, *(feeling.intensity for feeling in appraisal.feelings)])
            self._surprise = (replace(surprise, intensity=strongest), event.t)
        return self._emotion(event.kind, appraisal, turn, event.t, sensation)

    def _emotion(
        self,
        cause: Kind | Literal["decay"],
        felt: Appraisal,
        turn: int,
        now: float,
        sensation: str = "neutral",
    ) -> Emotion:
        feelings = list(felt.feelings)
        if self._surprise is not None:
            surprise, since = self._surprise
            left = surprise.intensity * 0.5 ** ((now - since) / SURPRISE_HALF_LIFE)
            feelings.insert(0, replace(surprise, intensity=left))
        if not self._competitive:  # as when distress ends a rivalry, before the model's next event
            feelings = [feeling for feeling in feelings if feeling.name not in ("gloating", "resentment")]
        feelings = sorted((f for f in feelings if f.intensity >= FAINT), key=lambda f: -f.intensity)
        fading = bool(feelings) and now - self._last_event < MAX_FADING
        self._decay_at = now + self._settings.decay_interval if fading else None
        state = self._situation.state if self._situation else 0.0
        share = self._settings.game_mood
        mood = share * (-state if self._competitive else state) + (1 - share) * felt.mood
        return Emotion(
            turn=turn,
            cause=cause,
            sensation=sensation,
            name=feelings[0].name if feelings else "neutral",
            intensity=feelings[0].intensity if feelings else 0.0,
            mood=max(-1.0, min(1.0, mood)),
            feelings=tuple(feelings),
            manner=felt.manner,
        )
