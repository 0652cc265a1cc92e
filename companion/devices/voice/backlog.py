"""The queue of speech to be spoken, from which outdated remarks are dropped."""

from collections import deque
from dataclasses import dataclass

import buddy_types as bt
from companion.devices.voice.text import sentences

_MAX_WAITING = 20
_OVERTAKING_SECONDS = 0.5
_ONLY_THE_LATEST = ("board", "hint", "move")
_TRUE_FOR_THE_TURN = ("board", "procedure", "review")  # such as an offer that waits behind a long explanation


@dataclass(eq=False)
class Remark:
    """A queued speech, spoken a sentence at a time."""

    speech: bt.Speech
    sent: float
    sentences: deque[str]
    has_begun: bool = False


class Backlog:
    """Speeches in order, without those that the game has made outdated. It reads no clock."""

    def __init__(self, stale: float) -> None:
        self.language = "en"
        self.game = 0  # the latest whose start is known
        self.is_paused = False
        self._stale = stale
        self._turn = (0, 0)  # the game and turn of the latest position
        self._moved = (0, 0)  # the game and turn of the child's latest move
        self._remarks: deque[Remark] = deque(maxlen=_MAX_WAITING)

    def take(self, message: bt.Message, now: float, age: float = 0.0) -> None:
        """Take a GameStart, Position or Speech that was sent `age` seconds ago."""
        match message:
            case bt.GameStart() if message.game >= self.game:
                self.game, self.language = message.game, message.language
            case bt.Position():
                if self.is_paused:  # drop speech from the pause, unless it came just before the resume
                    recent = (remark for remark in self._remarks if now - remark.sent < _OVERTAKING_SECONDS)
                    self._remarks = deque(recent, maxlen=_MAX_WAITING)
                self.is_paused, self._turn = message.paused, (message.game, message.turn)
                if message.change == "child_move":
                    self._moved = (message.game, message.turn)
                if message.paused:
                    self._remarks.clear()
            case bt.Speech() if age <= self._stale and (parts := sentences(message.text)):
                if message.kind in _ONLY_THE_LATEST:
                    for remark in self._remarks:
                        if remark.speech.kind == message.kind:
                            remark.sentences.clear()
                self._remarks.append(Remark(message, now - age, deque(parts)))

    def is_due(self, remark: Remark, now: float) -> bool:
        """Whether a remark's next sentence should still be said."""
        speech, turn = remark.speech, (remark.speech.game, remark.speech.turn)
        if remark not in self._remarks or not remark.sentences or 0 < speech.game < self.game:
            return False
        if speech.turn and (turn < self._moved or (turn == self._moved and speech.kind == "hint")):
            return False
        if speech.kind == "move":  # announce the buddy's move, however late, until the child replies
            return turn != self._moved
        if speech.kind in _TRUE_FOR_THE_TURN and turn >= self._turn:
            return True
        return remark.has_begun or now - remark.sent <= self._stale

    def first(self, now: float) -> Remark | None:
        """The remark to go on with."""
        while self._remarks and not self.is_due(self._remarks[0], now):
            self._remarks.popleft()
        return self._remarks[0] if self._remarks and not self.is_paused else None
