"""The one place that decides what is said on a turn: by the coach, a strategy, praise or memory."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Protocol

import buddy_types as bt
from behaviour.empathy.position import is_lost, was_bad
from behaviour.speech.coaching import Coach
from behaviour.speech.hints import Hints
from behaviour.speech.phrases import Phrasebook
from behaviour.speech.praise import Praise
from behaviour.speech.remark import MAX_WORDS, Point, fit, length
from behaviour.speech.settings import SpeechSettings
from behaviour.strategies import Strategy
from buddy_types.turns import Turns, TurnState

_TURN_SECONDS = 4.0  # the longest wait from a Situation to the comment on it
_HINT_SECONDS = 1.0  # from the reply, for the engine's view of the new position
_TURNS_BETWEEN_FEELINGS = 6
_OFFER_WORDS = 6  # kept free for the shortest take-back offer


class Recollection(Protocol):
    """What speech may ask of the memory stage."""

    @property
    def active(self) -> bool:
        """Whether this child is remembered at all."""

    def greeting(self) -> str:
        """A sentence about the last visit, or ""."""

    def recall(self, turn: int, hinted: bool) -> str:
        """A sentence about an earlier move like this turn's, or ""."""


class Comments:
    """Closes each turn exactly once and in order, with one remark.

    The coach and the strategy come first, and share the remark. Only if neither speaks is there room for a
    memory, or else for praise. With a coach the remark waits for the buddy's reply, and so fits the board.
    """

    def __init__(
        self,
        settings: SpeechSettings,
        setup: bt.Setup,
        book: Phrasebook,
        turns: Turns,
        hints: Hints,
        strategies: Mapping[str, Strategy],
        memory: Recollection,
        coach: Coach | None,
    ) -> None:
        self._book, self._turns, self._hints, self._coach = book, turns, hints, coach
        self._strategies, self._memory, self._plain = strategies, memory, settings.plain
        self._chats = not (settings.plain or setup.is_puzzle)  # a puzzle's result says it all
        self._praises = settings.praise and self._chats
        self._nudges = settings.hints
        self._marks_exercise = bool(setup.exercise) and settings.hints and self._chats
        self._praise = Praise(book)
        self._replies: dict[int, bt.Position] = {}  # by the turn that they answer
        self._unanswered: tuple[TurnState, str] | None = None  # closed before its reply, and what was said
        self._said: set[str] = set()
        self._felt_turn = -_TURNS_BETWEEN_FEELINGS  # the latest on which the child's feeling was named
        self.offered = -1  # the latest turn whose take-back was offered aloud
        self.named_mate = False  # the latest remark did
        self.distress = False

    @property
    def deadline(self) -> float | None:
        """When the earliest open turn is to be closed."""
        turn = self._turns.first()
        return self._due(turn) if turn else None

    def claim_feeling(self, turn: int) -> bool:
        """Whether the child's feeling may be named on this turn, which it then counts as. More would nag."""
        if turn < self._felt_turn + _TURNS_BETWEEN_FEELINGS:
            return False
        self._felt_turn = turn
        return True

    def follow(self, position: bt.Position) -> Iterator[bt.Speech]:
        """Take a position. The coach may have something to add to a turn that is closed, or a warning."""
        self._praise.follow(position)
        if self._coach is None:
            return
        self._coach.follow(position)
        if position.change == "robot_move":
            self._replies[position.turn - 1] = position
        if position.paused or position.change not in ("start", "robot_move"):
            return
        if self._unanswered and self._unanswered[0].number == position.turn - 1:
            turn, told = self._unanswered
            points = [point for point in self._coach.points(turn, position) if point.topic != told]
            if points:
                yield replace(self._coached(points, MAX_WORDS, position), turn=turn.number)
        elif position.change == "start" or len(position.moves) == 1:
            for point in self._coach.warnings(position):
                yield bt.Speech(turn=position.turn, kind="warning", text=point.text, squares=point.squares)

    def speak(self, now: float) -> Iterator[bt.Speech]:
        """The remark on each turn that is due. A turn with nothing to say closes with an empty text."""
        while (turn := self._turns.first()) and self._due(turn) <= now:
            self.named_mate = False
            speech = self._remark(turn) or bt.Speech(kind="procedure", text="")
            self._said.add(speech.text)
            self._turns.close(turn)
            self._replies.pop(turn.number, None)
            yield replace(speech, turn=turn.number, closes_turn=True)

    def _strategy_of(self, turn: TurnState) -> Strategy | None:
        return self._strategies.get(turn.act.strategy or "") if turn.act else None

    def _awaits_reply(self, turn: TurnState, strategy: Strategy | None) -> bool:
        """Feedback tells what the buddy could do, so it comes first unless the coach has more to say."""
        position, coach = self._turns.position, self._coach
        if coach is None or turn.judged.final or (turn.act and turn.act.takeback):
            return False
        coming = position.turn <= turn.number and position.status != "over" and not position.paused
        return coming and not (strategy and strategy.explains and not coach.needs_reply(turn))

    def _due(self, turn: TurnState) -> float:
        strategy, coach = self._strategy_of(turn), self._coach
        if self._turns.abandoned:
            return turn.due()
        if strategy and strategy.shows_hint and self._hints.is_awaited(turn.number):
            return turn.due() + _TURN_SECONDS
        if self._awaits_reply(turn, strategy):
            return turn.due() + _TURN_SECONDS
        feedback = strategy is not None and strategy.gives_feedback
        needs_advice = self._praises or self._marks_exercise or self._memory.active or feedback or bool(coach)
        needs_act = bool(self._strategies) or not self._plain
        due = turn.due(act=_TURN_SECONDS * needs_act, advice=_TURN_SECONDS * needs_advice)
        reply, position = self._replies.get(turn.number), self._turns.position
        if reply and coach and (strategy or coach.sees_her_stuck) and not self._turns[reply.turn].hint:
            return max(
                due, reply.t + _HINT_SECONDS * (position.turn == reply.turn and position.status == "child")
            )
        return due

    def _remark(self, turn: TurnState) -> bt.Speech | None:
        act, strategy, hints = turn.act or bt.Act(), self._strategy_of(turn), self._hints
        reply, coach = self._replies.get(turn.number), self._coach
        recall = self._memory.recall(turn.number, hinted=hints.helped(turn))
        if strategy and strategy.shows_hint:
            hints.owe(strategy, turn.number)
        early = self._turns.position.turn <= turn.number and self._turns.position.status != "over"
        if coach and early:
            why = turn.advice.explanation if turn.advice and strategy and strategy.explains else None
            self._unanswered = turn, why.kind if why and not self._turns.position.paused else ""
        if self._turns.position.paused:
            return None
        ended = self._turns.position.status == "over" and not self._turns.abandoned
        points = coach.points(turn, reply) if coach and (reply or ended) else []
        if strategy:
            return self._with_strategy(strategy, turn, act, points, reply)
        if points:
            return self._coached(points, MAX_WORDS, reply)
        if self._marks_exercise and _misses_exercise(turn):
            return bt.Speech(kind="procedure", text=self._book.say("exercise.missed"))
        # A memory is no comfort to a child who is upset or losing.
        losing = turn.judged.judgement != "good" and is_lost(turn.judged)
        if recall and self._chats and not (act.upset or losing or self.distress):
            return bt.Speech(kind="recall", text=recall)
        praise = self._praise.speak(turn, reply, hints.was_shown(turn)) if self._praises else None
        if praise and praise.text not in self._said:
            self.named_mate = turn.judged.final
            return praise
        if coach and reply and coach.sees_her_stuck and self._nudges and (idea := hints.offer_idea(reply)):
            coach.offered_idea()
            return idea
        return None

    def _coached(self, points: list[Point], room: int, reply: bt.Position | None) -> bt.Speech:
        said = fit(points, room)
        self.named_mate = any(point.topic == "allows_mate" for point in points)
        squares = tuple(square for point in points[: len(said)] for square in point.squares)
        speech = bt.Speech(kind="coach", text=" ".join(said), squares=squares)
        if reply and points[0].shows and said[0] == points[0].text:
            speech = replace(speech, fen=reply.fen, line=(points[0].shows,))
            self._hints.note_shown(speech)
        return speech

    def _with_strategy(
        self, strategy: Strategy, turn: TurnState, act: bt.Act, points: list[Point], reply: bt.Position | None
    ) -> bt.Speech:
        """Any words on her feeling, the coach's, the strategy's, and any take-back offer."""
        book, number, position = self._book, turn.number, self._turns.position
        answered = position.turn > number or (position.turn == number and position.change == "declined")
        offers = act.takeback and not answered and position.status != "over"
        no_gift = strategy.weak_reply and reply is not None and not reply.gift  # as in a scripted game
        if points and (strategy.explains or no_gift):
            speech = replace(self._coached(points, MAX_WORDS, reply), kind="strategy")
        else:
            with book.within(
                MAX_WORDS - sum(length(point.headline) for point in points[:2]) - _OFFER_WORDS * offers
            ):
                words = (strategy.shows_hint and self._hints.suggest(strategy, number)) or strategy.speak(
                    book, self._as_it_stands(turn, reply)
                )
            speech = bt.Speech(kind="strategy", text=words) if isinstance(words, str) else words
            self._hints.note_shown(speech)
            if points:
                coached = self._coached(points, MAX_WORDS - length(speech.text), None)
                speech = replace(
                    speech, text=f"{coached.text} {speech.text}", squares=speech.squares or coached.squares
                )
        if offers:
            self.offered = number
            with book.within(MAX_WORDS - length(speech.text)):
                speech = replace(speech, text=f"{speech.text} {book.say('offer.takeback')}")
        if act.upset and not self.distress:
            with book.within(MAX_WORDS - length(speech.text)):
                text = f"{book.say('feeling')} {speech.text}"
            if length(text) <= MAX_WORDS and self.claim_feeling(number):
                speech = replace(speech, text=text)
        return speech

    def _as_it_stands(self, turn: TurnState, reply: bt.Position | None) -> TurnState:
        """The turn with the chances after the reply, which may have ended the game or thrown it away."""
        situation, hint = turn.judged, self._turns[reply.turn].hint if reply else None
        if hint:
            situation = replace(situation, state=hint.state, mate=hint.mate)
        if self._turns.outcome.winner != "none" and self._turns.position.turn <= turn.number + 1:
            situation = replace(situation, final=True)
        return replace(turn, situation=situation, reply=reply)


def _misses_exercise(turn: TurnState) -> bool:
    """Whether an exercise's first move was bad, or was slower than an available mate in one or two."""
    situation, hint = turn.judged, turn.hint
    mate_in = (hint.mate or 0) if hint and hint.move != situation.move else 0
    slower = mate_in in (1, 2) and not 0 < (situation.mate or 0) < mate_in
    return situation.ply == 1 and not situation.final and (slower or was_bad(turn))
