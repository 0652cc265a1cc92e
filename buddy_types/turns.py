"""The messages that a stage has received for each turn, and how long it waits for the rest.

A turn is one move of the child's and all that follows from it. Its messages come from several nodes, in any
order, and a node that has died sends none. So a stage files them here, and acts once it has those that it
needs or has waited long enough.
"""

import math
from dataclasses import dataclass, field

from buddy_types.analysis import Advice, Hint
from buddy_types.empathy import Act, Controls, Emotion, Reward
from buddy_types.expression import Expression, Speech
from buddy_types.face import Valence
from buddy_types.game import Move, Outcome, Position, Situation
from buddy_types.message import GameMessage, Message


@dataclass
class TurnState:
    """The messages of one turn so far, in the order in which they usually come."""

    number: int
    hint: Hint | None = None  # for the position before the move
    move: Move | None = None  # as it was asked for
    played: Position | None = None  # after the game accepted the move
    situation: Situation | None = None
    valence: Valence | None = None
    emotion: Emotion | None = None
    reaction: Expression | None = None
    advice: Advice | None = None
    act: Act | None = None
    reply: Position | None = None  # after the buddy's reply; only a strategy's `speak` is given it
    speeches: list[Speech] = field(default_factory=list)
    last_word: Speech | None = None
    reward: Reward | None = None
    controls: Controls | None = None

    def take(self, message: Message) -> None:
        """File a message of this turn."""
        match message:
            case Hint():
                self.hint = message
            case Move() if self.situation is None:
                self.move = message
            case Position(change="child_move"):
                self.played = message
            case Situation() if self.situation is None:
                self.situation = message
            case Valence(purpose="turn") if math.isfinite(message.p):
                self.valence = message
            case Emotion(cause="child_move"):
                self.emotion = message
            case Expression(cause="reaction") if self.reaction is None:
                self.reaction = message
            case Advice():
                self.advice = message
            case Act():
                self.act = message
            case Speech():
                self.speeches.append(message)
                self.last_word = message if message.closes_turn else self.last_word
            case Reward():
                self.reward = message
            case Controls():
                self.controls = message

    @property
    def judged(self) -> Situation:
        """The situation, of a turn that is known to have one."""
        assert self.situation is not None
        return self.situation

    def due(self, **seconds: float) -> float:
        """When to stop waiting: the situation's time, plus the longest wait for a message that is missing.

        `turn.due(act=6, advice=3)` waits up to 6 seconds for the act, and up to 3 for the advice.
        """
        missing = (wait for name, wait in seconds.items() if getattr(self, name) is None)
        return self.judged.t + max(missing, default=0.0)


class Turns:
    """The turns of one game that a stage has not closed yet, and where the game stands."""

    def __init__(self, position: Position) -> None:
        self.position = position  # the latest
        self.end: Position | None = None  # the first in which the game is over
        self.moved = -1  # the latest turn in which the child has moved
        self.judged = -1  # the latest that has its situation
        self.read = -1  # the latest whose valence has come
        self.closed = -1
        self._turns: dict[int, TurnState] = {}

    def __getitem__(self, number: int) -> TurnState:
        return self._turns.setdefault(number, TurnState(number))

    def take(self, message: Message) -> None:
        """File any message."""
        if isinstance(message, Position):
            self.position = message
            if message.change == "child_move":
                self.moved = message.turn
            if message.status == "over" and self.end is None:
                self.end = message
        elif isinstance(message, Valence) and message.purpose == "turn":
            self.read = message.turn
        elif isinstance(message, Situation):
            if message.turn <= self.judged:
                return
            self.judged = message.turn
        if isinstance(message, GameMessage):
            self[message.turn].take(message)

    def first(self, having: str = "situation") -> TurnState | None:
        """The earliest open turn that has a certain message."""
        found = [n for n, turn in self._turns.items() if n > self.closed and getattr(turn, having)]
        return self._turns[min(found)] if found else None

    def close(self, turn: TurnState) -> None:
        """The stage is done with this turn, and with all before it."""
        self.closed = turn.number
        self._turns = {n: later for n, later in self._turns.items() if n > turn.number}

    @property
    def abandoned(self) -> bool:
        """Whether the game was cut off, as when the next one is waiting to start."""
        outcome = self.position.outcome
        return outcome is not None and outcome.reason == "abandoned"

    @property
    def outcome(self) -> Outcome:
        """How the game ended, once it has."""
        return (self.end and self.end.outcome) or Outcome(winner="none", reason="abandoned")

    def end_due(self, seconds: float) -> float | None:
        """When the game counts as over, with every turn closed. None while it is on or a turn is open.

        A last move that is still being judged is waited for, up to `seconds`.
        """
        if self.end is None or self.first():
            return None
        return self.end.t + (seconds if self.moved > self.judged and not self.abandoned else 0.0)
