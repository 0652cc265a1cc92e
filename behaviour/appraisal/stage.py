"""Turns each event of a game into the buddy's emotion."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import buddy_types as bt
from behaviour.appraisal.anticipation import HISTORY_KEY, Expectations
from behaviour.appraisal.model import Appraisal, AppraisalModel, GameEvent, Kind
from behaviour.appraisal.outlook import chances, is_mated, is_trade
from behaviour.appraisal.settings import AppraisalSettings
from behaviour.empathy.settings import EmpathySettings
from buddy_types import Emotion, Feeling
from buddy_types.turns import Turns
from emotion_core import Mood

Out = Iterator[bt.Message]

FINAL_SITUATION_WAIT = 5.0  # seconds
SAVE_EVERY = 5  # turns
FAINT = 0.05
SURPRISE_HALF_LIFE = 1.0  # seconds
MAX_FADING = 120.0  # seconds after an event at which decay updates stop, even if an emotion remains
_UNREAD = bt.Valence(purpose="turn", p=0.5)
_CHEERED = 0.1  # above the threshold, from which a face that was upset at a move no longer is
_UPSET_STANDING = -0.5  # to a helper's mood, an upset child is this far behind at best
_PRESENT = 0.3  # the share of the feelings' part of the mood that is what it feels now
_RESULTS = {"child": 1.0, "robot": -1.0, "draw": 0.0}


class AppraisalStage:
    """Joins the emotivector's anticipation with an appraisal model's emotions."""

    def __init__(
        self,
        settings: AppraisalSettings,
        start: bt.GameStart,
        model: AppraisalModel,
        empathy: EmpathySettings | None = None,
    ) -> None:
        """`empathy` says when a face counts as upset."""
        self._settings, self._model, self._empathy = settings, model, empathy or EmpathySettings()
        self._set_position = bool(start.moves) or start.setup.fen != bt.START_FEN
        self._expectations = Expectations(settings, start)
        self._turns = Turns(bt.Position(status="robot", change="start"))
        self._valence = _UNREAD  # at the child's latest move
        self._appraised: set[tuple[str, int]] = set()  # the events other than the child's moves, by turn
        self._distressed = self._over = False
        self._upset_at_move = self._upset_since = False  # by that move's valence; by a Concern
        self._surprise: tuple[Feeling, float] | None = None
        self._turn, self._last_event = 0, 0.0  # of the latest event
        self._decay_at: float | None = None

    @property
    def deadline(self) -> float | None:
        if turn := self._turns.first():
            return turn.due() + self._settings.valence_wait
        if self._turns.end and not self._over:  # the move that ended the game is still being judged
            return self._turns.end.t + FINAL_SITUATION_WAIT
        return self._decay_at

    def step(self, message: bt.Message) -> list[bt.Message]:
        """Take one input, and give the emotions and notes that follow from it."""
        return list(self._take(message, message.t))

    def _take(self, message: bt.Message, now: float) -> Out:
        turns = self._turns
        if isinstance(message, bt.Situation) and message.turn > turns.judged:
            yield from self._react(now)  # an earlier move waits no longer for its valence
        ended_before = turns.end is not None
        turns.take(message)
        match message:
            case bt.GameStart() if self._is_new("start", 0):
                yield self._feel(self._event("start", now), 0)
            case bt.Situation() | bt.Valence(purpose="turn"):
                if (turn := turns.first()) and turns.read >= turn.number:
                    yield from self._react(now)
            case bt.Position() if not self._over:
                yield from self._follow(message)
                awaited = message.change == "child_move" and message.turn > turns.closed
                if turns.end and not (ended_before or awaited):
                    yield from self._react(now)
                    yield from self._end(now)
            case bt.Distress():
                self._distressed = message.active
            case bt.Concern() | bt.Valence(purpose="stream"):
                yield from self._watch(message)
            case bt.Tick() if (due := self.deadline) is not None and due <= now:
                if turns.first():
                    yield from self._react(now)
                elif turns.end and not self._over:
                    yield from self._end(now)
                else:
                    yield self._emotion("decay", self._model.fade(now), self._turn, now)

    @property
    def _competitive(self) -> bool:
        return self._settings.rival and not self._distressed

    @property
    def _upset(self) -> bool:
        seen = self._upset_at_move or self._upset_since or self._distressed
        return seen and self._settings.shares_upset and not self._competitive

    def _shown(self, valence: bt.Valence) -> float | None:
        """The valence from the face alone, if it was seen with confidence."""
        sure = valence.face and valence.confidence >= self._empathy.confidence
        return valence.from_face if sure and 0 <= (valence.from_face or 0) <= 1 else None

    def _watch(self, message: bt.Concern | bt.Valence) -> Out:
        """Between moves, feel for a child who has become upset, and notice when she no longer is."""
        was, concerned = self._upset, self._upset_since
        if isinstance(message, bt.Concern):
            self._upset_since = message.kind == "upset"
            self._upset_at_move &= self._upset_since or not concerned
        elif (self._shown(message) or 0.0) >= self._empathy.threshold + _CHEERED:
            self._upset_at_move = False
        if self._upset and self._upset_since and not (concerned or self._over):
            yield self._feel(self._event("concern", message.t), self._turn)
        elif was != self._upset:
            yield self._emotion("decay", self._model.fade(message.t), self._turn, message.t)

    def _is_new(self, change: str, turn: int) -> bool:
        new = (change, turn) not in self._appraised
        self._appraised.add((change, turn))
        return new

    def _follow(self, position: bt.Position) -> Out:
        """Appraise the buddy's own move, or a take-back."""
        now, change, turn = position.t, position.change, position.turn
        if change not in ("robot_move", "takeback") or not self._is_new(change, turn):
            return
        yield from self._react(now)
        if change == "takeback":
            self._expectations.take_back(turn - 1)
            yield self._feel(self._event("takeback", now), turn)
        else:
            event = replace(self._event("robot_move", now), captured=position.captured, gift=position.gift)
            yield self._feel(replace(event, traded=is_trade(position, event.situation)), turn)
        # Notes are written here, since a reaction to the child's move must be quick.
        if turn % SAVE_EVERY == 0 and position.status != "over":
            yield from self._notes(final=False)

    def _react(self, now: float) -> Out:
        """Appraise the child's pending move, if any. Uses its valence if no later turn's has arrived."""
        turns, expectations = self._turns, self._expectations
        if (turn := turns.first()) is None:
            return
        turns.close(turn)
        situation, valence = turn.judged, turn.valence
        self._valence = valence if valence and turns.read == turn.number and 0 <= valence.p <= 1 else _UNREAD
        shown = self._shown(self._valence)
        self._upset_at_move = shown is not None and shown < self._empathy.threshold
        if not math.isfinite(situation.state + situation.evolution + situation.loss):
            situation = replace(situation, state=self._state, evolution=0.0, loss=0.0)
        felt, surprise = expectations.observe(situation)
        event = replace(self._event("child_move", now), surprise=max(-2.0, min(2.0, felt.error)))
        yield self._feel(event, turn.number, expectations.sensation(felt, event), surprise)
        expectations.take_back()  # the take-back may have arrived before the move's Situation
        if (end := turns.end) and not self._over and end.change == "child_move" and turn.number >= end.turn:
            yield from self._end(now)

    def _end(self, now: float) -> Out:
        assert self._turns.end is not None
        self._over, end = True, self._turns.end
        self._upset_at_move &= self._turns.outcome.winner != "child"  # one frown does not spoil her win
        yield self._feel(replace(self._event("end", now), outcome=end.outcome), end.turn)
        yield from self._notes(final=True)

    def _notes(self, final: bool) -> Out:
        yield bt.Learned(turn=self._turn, key=HISTORY_KEY, data=self._expectations.dump())
        key = f"appraisal.{self._settings.model}"
        yield bt.Learned(turn=self._turn, key=key, data=self._model.dump(), final=final)

    @property
    def _situation(self) -> bt.Situation | None:
        """After the child's latest move. A result overrules it: the engine may not have foreseen one."""
        situation, end = self._expectations.situation, self._turns.end
        if end is None or (outcome := end.outcome) is None or (end.change == "child_move" and not self._over):
            return situation
        last = situation or bt.Situation(ply=0, move="", fen="", state=0.0, evolution=0.0)
        if outcome.winner in _RESULTS:
            state = _RESULTS[outcome.winner]
            return replace(last, state=state, mate=int(state) if outcome.reason == "checkmate" else None)
        return replace(last, state=0.0) if outcome.reason == "failed" and not last.mate else situation

    @property
    def _state(self) -> float:
        """The child's winning chances."""
        return chances(self._situation)

    def _event(self, kind: Kind, now: float) -> GameEvent:
        return GameEvent(
            kind=kind,
            t=now,
            competitive=self._competitive,
            situation=self._expectations.situation if kind == "child_move" else self._situation,
            valence=self._valence.p,
            face=self._valence.face,
            from_face=self._shown(self._valence),
            upset=self._upset,
            unjudged=self._set_position and self._situation is None and kind in ("start", "robot_move"),
        )

    def _feel(
        self, event: GameEvent, turn: int, sensation: str = "neutral", surprise: Feeling | None = None
    ) -> Emotion:
        appraisal = self._model.appraise(event)
        self._turn, self._last_event = max(self._turn, turn), event.t
        self._surprise = None
        relieved = bool(appraisal.feelings) and appraisal.feelings[0].name == "relief"
        if surprise is not None and not (event.upset or relieved or is_mated(event)):
            # Surprise is the first reaction, so it leads what else is felt. Relief says the same, and more.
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
        return Emotion(
            turn=turn,
            cause=cause,
            sensation=sensation,
            name=feelings[0].name if feelings else "neutral",
            intensity=feelings[0].intensity if feelings else 0.0,
            mood=self._mood(felt.mood, feelings),
            feelings=tuple(feelings),
            manner=felt.manner,
        )

    def _mood(self, lasting: float, feelings: list[Feeling]) -> float:
        """How the buddy's side stands, mixed with the model's own mood and what it feels now."""
        state, share = self._state, self._settings.game_mood
        standing = -state if self._competitive else min(state, _UPSET_STANDING) if self._upset else state
        present = Mood(window=1)
        present.record((feeling.name, feeling.intensity) for feeling in feelings)
        own = (1 - _PRESENT) * lasting + _PRESENT * present.value
        if standing <= -1 or self._upset:  # a good mood does not outlast a forced mate, or the child's tears
            own = min(own, 0.0)
        return max(-1.0, min(1.0, share * standing + (1 - share) * own))
