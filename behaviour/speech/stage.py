"""The speech stage: all that the buddy says, and when."""

from collections.abc import Iterator

import buddy_types as bt
from behaviour.speech import procedure
from behaviour.speech.board_guide import BoardGuide
from behaviour.speech.comments import Comments
from behaviour.speech.moves import last_move_in_words
from behaviour.speech.phrases import Phrasebook, shipped_phrases
from behaviour.speech.remembering import Remembering
from behaviour.speech.settings import SpeechSettings

Out = Iterator[bt.Message]

_LAST_MOVE_SECONDS = 2.0  # from the game's end, for the Situation of a move that is still being judged
_REVIEW_SECONDS = 3.0  # from the game's end; a later review is still spoken, but not remembered
_OFFER_SECONDS = 1.0  # for the feedback that a take-back's offer should come with
_SECONDS_BETWEEN_BREAKS = 120.0


class SpeechStage:
    """Greets, runs the game aloud, comments on moves, and looks back at the end."""

    def __init__(self, settings: SpeechSettings, start: bt.GameStart) -> None:
        self._settings, self._start = settings, start
        self._empathic = start.setup.condition != "neutral"
        name = start.setup.child if settings.use_name and start.setup.child != bt.GUEST else ""
        self._book = Phrasebook(
            shipped_phrases(start.language), bt.seeded(start.seed, "speech", start.turn), name
        )
        self._memory = Remembering(start, settings.memory)
        self._comments = Comments(settings, start, self._book, self._memory)
        self._board = BoardGuide(self._book, settings.announce_moves)
        self._position = bt.Position(turn=start.turn, status="robot", change="start", fen=start.setup.fen)
        self._now = 0.0
        self._moved = -1  # the latest turn with a move of the child's
        self._offer_due: float | None = None
        self._break_at = float("-inf")
        self._end: bt.Position | None = None
        self._review: bt.Review | None = None
        self._told_result = self._told_review = self._finished = False

    @property
    def deadline(self) -> float | None:
        times = [self._comments.deadline, self._offer_due, self._end_due(), self._board_due()]
        return min((t for t in times if t is not None), default=None)

    def step(self, message: bt.Message) -> Out:
        self._now = now = message.t
        yield from self._hear(message)
        yield from self._comments.speak(now)
        yield from self._offer()
        yield from self._conclude()
        if (due := self._board_due()) is not None and due <= now:
            position = self._position
            move = last_move_in_words(self._book, position) if position.status == "child" else ""
            if speech := self._board.speak(now, position, move):
                yield speech

    def _say(self, kind: str, text: str) -> bt.Speech:
        return bt.Speech(turn=self._position.turn, kind=kind, text=text)

    def _hear(self, message: bt.Message) -> Out:
        match message:
            case bt.GameStart():
                text = procedure.greeting(self._book, message, self._memory.greeting())
                yield self._say("greeting" if self._empathic else "procedure", text)
            case bt.Position():
                yield from self._follow(message)
            case bt.Emotion():
                self._book.manner = message.manner
            case bt.Review():
                self._review = message
            case bt.BoardNotice():
                self._board.hear(message)
            case bt.Distress():
                self._comments.distress = message.active
                rested = self._now >= self._break_at + _SECONDS_BETWEEN_BREAKS
                if message.active and rested and not self._position.paused:
                    self._break_at = self._now
                    yield self._say("break", self._book.say("break.over" if self._end else "break"))
            case bt.Command(name="hint") if self._settings.hints:
                self._comments.hear(message)
            case bt.Command(name="hint") if self._position.status == "child" and not self._position.paused:
                yield self._say("procedure", self._book.say("hint.off"))
            case bt.Situation() | bt.Act() | bt.Advice() | bt.Hint():
                self._comments.hear(message)

    def _follow(self, position: bt.Position) -> Out:
        before, self._position = self._position, position
        self._comments.hear(position)
        self._memory.follow(position)
        self._offer_due = None
        if position.change == "child_move":
            self._moved = position.turn
        if position.status == "over" and self._end is None:
            self._end = position
        if position.change == "robot_move" and self._settings.announce_moves:
            yield self._say("move", last_move_in_words(self._book, position))
        if position.change == "offer" and position.offer == "takeback":
            self._offer_due = self._now + _OFFER_SECONDS
        elif key := procedure.notice(position, before):
            yield self._say("procedure", self._book.say(key))

    def _offer(self) -> Out:
        """Feedback makes the offer itself. This is for one whose feedback was never spoken."""
        if self._comments.offered == self._position.turn:
            self._offer_due = None
        if self._offer_due is not None and self._now >= self._offer_due:
            self._offer_due = None
            yield self._say("procedure", self._book.say("offer.takeback"))
        if self._offer_due is None and (gestures := self._board.explain_offer(self._position)):
            yield gestures

    def _board_due(self) -> float | None:
        return None if self._position.paused or self._end else self._board.deadline

    def _end_due(self) -> float | None:
        """When the result is next to be told or, after that, the notes written."""
        end = self._end
        if end is None or self._finished or self._comments.is_open:
            return None
        if end.outcome is None or end.outcome.reason == "abandoned":  # the next game is waiting
            return end.t
        if not self._told_result:
            return end.t + (_LAST_MOVE_SECONDS if self._moved > self._comments.judged else 0.0)
        return end.t + (_REVIEW_SECONDS if self._review is None and self._memory.active else 0.0)

    def _conclude(self) -> Out:
        if self._end is None:
            return
        outcome = self._end.outcome or bt.Outcome(winner="none", reason="abandoned")
        aloud = not self._position.paused
        if not self._told_result and (due := self._end_due()) is not None and due <= self._now:
            self._told_result = True
            if aloud:
                yield self._say("procedure", procedure.result(self._book, outcome, self._empathic))
        if self._told_result and self._review and not self._told_review:
            self._told_review = True
            if aloud and self._empathic and self._settings.review and outcome.reason != "abandoned":
                yield from procedure.look_back(self._review, self._position.turn)
        if self._told_result and (due := self._end_due()) is not None and due <= self._now:
            self._finished = True
            yield from self._memory.finish(self._position.turn, outcome, self._review)
