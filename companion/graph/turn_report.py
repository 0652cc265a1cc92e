"""Joins all that followed from each of the child's moves into one turn."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import buddy_types as bt

_SPOKEN = ("strategy", "praise", "recall")
_PATIENCE = 15.0  # seconds, for a stage that may be away
_REWARD_PATIENCE = 90.0


@dataclass
class _Parts:
    moved_at: float | None = None
    played: bool = False  # the game took the move
    situation: bt.Situation | None = None
    emotion: bt.Emotion | None = None
    act: bt.Act | None = None
    reward: bt.Reward | None = None
    shown_at: float | None = None
    said: list[str] = field(default_factory=list)
    closed: bool = False

    @property
    def due(self) -> float | None:
        """When to report it at the latest; a complete turn is due at once."""
        if self.situation is None:
            return None
        if self.act and self.act.strategy and not self.reward:
            return self.situation.t + _REWARD_PATIENCE
        complete = self.act and self.emotion and self.closed and self.shown_at is not None
        return self.situation.t + (0.0 if complete else _PATIENCE)


class TurnReportStage:
    """Sends one Turn for each Situation, in order, once its reward is known."""

    def __init__(self, start: bt.GameStart) -> None:
        self._began = 0.0
        self._turns: defaultdict[int, _Parts] = defaultdict(_Parts)
        self._reported = start.turn
        self._over = self._finished = False

    @property
    def deadline(self) -> float | None:
        turn = self._next()
        return None if turn is None else self._turns[turn].due

    def _next(self) -> int | None:
        return min((turn for turn, parts in self._turns.items() if parts.played), default=None)

    def step(self, message: bt.Message) -> Iterator[bt.Message]:
        if isinstance(message, bt.GameStart):
            self._began = message.t
        if isinstance(message, bt.Position) and message.status == "over":
            self._over = True
        if isinstance(message, bt.GameMessage) and message.turn > self._reported:
            self._note(message)
        while (
            (turn := self._next()) is not None
            and (due := self._turns[turn].due) is not None
            and due <= message.t
        ):
            yield self._turn(self._turns[turn])
            self._reported = turn
            self._turns = defaultdict(_Parts, {n: parts for n, parts in self._turns.items() if n > turn})
        if self._over and not self._finished and self._next() is None:
            self._finished = True
            yield bt.Finished(turn=self._reported)

    def _note(self, message: bt.GameMessage) -> None:
        turns, turn = self._turns, message.turn
        match message:
            case bt.Move() if turn <= self._reported + 1000 and not turns[turn].situation:
                turns[turn].moved_at = getattr(message.stamp, "sent", message.t)
            case bt.Position(change="child_move"):
                turns[turn].played = True
            case bt.Situation():
                turns[turn].situation = message
            case bt.Emotion(cause="child_move"):
                turns[turn].emotion = message
            case bt.Act():
                turns[turn].act = message
            case bt.Reward():
                turns[turn].reward = message
            case bt.Expression(cause="reaction") if turns[turn].shown_at is None:
                turns[turn].shown_at = message.t
            case bt.Speech():
                if message.kind in _SPOKEN and message.text:
                    turns[turn].said.append(message.text)
                turns[turn].closed |= message.closes_turn

    def _turn(self, parts: _Parts) -> bt.Turn:
        situation = parts.situation
        assert situation is not None
        act, emotion = parts.act or bt.Act(), parts.emotion or bt.Emotion(cause="child_move")
        moved_at, shown_at = parts.moved_at, parts.shown_at
        return bt.Turn(
            turn=situation.turn,
            ply=situation.ply,
            move=situation.move,
            state=situation.state,
            evolution=situation.evolution,
            captures=situation.captures,
            valence=act.valence,
            face=act.face,
            sensation=emotion.sensation,
            emotion=emotion.name,
            mood=emotion.mood,
            strategy=act.strategy,
            reward=parts.reward.reward if parts.reward else None,
            said=" ".join(parts.said) or None,
            reaction_ms=None
            if moved_at is None or shown_at is None
            else round(1000 * (shown_at - moved_at), 2),
            judgement=situation.judgement,
            context=act.context,
            probability=dict(zip(act.available, act.probabilities, strict=False)).get(act.strategy or ""),
            overridden=act.overridden,
            seconds=round(situation.t - self._began, 3),
        )


def turn_record(turn: bt.Turn) -> dict[str, object]:
    """A turn as `--jsonl` prints it."""
    record = {name: value for name, value in vars(turn).items() if name != "stamp"}
    return record | {"captures": vars(turn.captures)}
