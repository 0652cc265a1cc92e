"""What the buddy says about each of the child's moves, and the hints for the next one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import buddy_types as bt
from behaviour.empathy.options import was_bad
from behaviour.speech import strategies
from behaviour.speech.phrases import Phrasebook
from behaviour.speech.remembering import Remembering
from behaviour.speech.settings import SpeechSettings

_TURN_SECONDS = 4.0  # from a Situation to the last word on it
_HINT_SECONDS = 4.0  # from asking for a hint to hearing that there is none
_TURNS_BETWEEN_FEELINGS = 6


class Comments:
    """Closes each Situation's turn exactly once, in order, with its strategy, praise and recall."""

    def __init__(
        self, settings: SpeechSettings, start: bt.GameStart, book: Phrasebook, memory: Remembering
    ) -> None:
        self._book, self._memory = book, memory
        self._empathic, self._scripted = start.setup.condition != "neutral", bool(start.setup.script)
        self._praises = settings.praise and self._empathic
        self._sets_exercise = bool(start.setup.exercise) and settings.hints and self._empathic
        self._position = bt.Position(turn=start.turn, status="robot", change="start")
        self._open: list[bt.Situation] = []
        self._acts: dict[int, bt.Act] = {}
        self._advice: dict[int, bt.Advice] = {}
        self._hints: dict[int, bt.Hint] = {}
        self._asked_on = ("", -1)  # the latest position that the child was to move in, and its turn
        self._steps: Counter[int] = Counter()  # of each turn's hint, given so far
        self._request: bt.Command | None = None  # for a hint
        self._owed: int | None = None  # the turn for which a suggestion did not come in time
        self._shown: dict[int, str] = {}  # the move that the child was given on a turn
        self._gift_turn = -1  # the latest turn that a weak move led to
        self._felt_turn = -_TURNS_BETWEEN_FEELINGS  # the latest on which the child's feeling was named
        self._last_praise = ""
        self.judged = -1  # the latest turn with a Situation
        self.offered = -1  # the latest turn whose take-back was offered aloud
        self.distress = False

    @property
    def deadline(self) -> float | None:
        """When a turn is to be closed, or a request for a hint given up."""
        times = [self._close_due()] if self._open else []
        return min([*times, self._request.t + _HINT_SECONDS] if self._request else times, default=None)

    @property
    def is_open(self) -> bool:
        """Whether a turn has its Situation and awaits its last word."""
        return bool(self._open)

    def hear(self, message: bt.Message) -> None:
        """Take a message. A Command is a request for a hint."""
        match message:
            case bt.Situation() if message.turn > self.judged:
                self.judged = message.turn
                self._open.append(message)
            case bt.Act():
                self._acts[message.turn] = message
            case bt.Advice():
                self._advice[message.turn] = message
            case bt.Hint():
                self._hints[message.turn] = message
            case bt.Position():
                self._position = message
                if message.gift:
                    self._gift_turn = message.turn
                if message.status == "child":
                    self._asked_on = message.fen, message.turn
            case bt.Command():
                self._request = replace(message, turn=message.turn or self._position.turn)

    def speak(self, now: float) -> Iterator[bt.Message]:
        """All that is due."""
        while self._open and self._close_due() <= now:
            yield from self._close(self._open.pop(0))
        position = self._position
        hint = self._hints.get(position.turn) if position.status == "child" and not position.paused else None
        if hint and self._owed == hint.turn:
            self._owed = None
            yield replace(self._suggestion(hint), turn=hint.turn, kind="hint")
        if self._request:
            yield from self._answer(self._request, hint, now)

    def _answer(self, request: bt.Command, hint: bt.Hint | None, now: float) -> Iterator[bt.Speech]:
        position = self._position
        its_turn = request.turn == position.turn
        if hint and its_turn:
            self._request = None
            self._memory.hinted(hint.turn)
            yield strategies.hint_step(hint, self._steps[hint.turn], position.fen)
            self._steps[hint.turn] += 1
            if self._steps[hint.turn] > 2:
                self._shown[hint.turn] = hint.move
        elif request.turn < position.turn or position.paused or (its_turn and position.status != "child"):
            self._request = None
        elif now >= request.t + _HINT_SECONDS:
            self._request = None
            if its_turn:
                yield bt.Speech(turn=position.turn, kind="procedure", text=self._book.say("hint.none"))

    def _close_due(self) -> float:
        situation = self._open[0]
        turn, act = situation.turn, self._acts.get(situation.turn)
        strategy = act.strategy if act else None
        needs_advice = self._praises or self._sets_exercise or self._memory.active or strategy == "scaffold"
        waits = (
            (self._empathic and act is None)
            or (needs_advice and turn not in self._advice)
            or (strategy == "suggest" and self._may_suggest(turn) and self._hint_after(turn) is None)
        )
        abandoned = self._position.outcome is not None and self._position.outcome.reason == "abandoned"
        return situation.t + (_TURN_SECONDS if waits and not abandoned else 0.0)

    def _may_suggest(self, turn: int) -> bool:
        """Whether the child's next move is still to come. A script does not wait, so it is never too late."""
        position = self._position
        to_come = position.turn <= turn or (position.turn == turn + 1 and position.status == "child")
        return not position.paused and (self._scripted or (to_come and position.status != "over"))

    def _hint_after(self, turn: int) -> bt.Hint | None:
        """The hint for the next move, once the buddy's reply has been seen and said."""
        return self._hints.get(turn + 1) if self._asked_on[1] == turn + 1 else None

    def _suggestion(self, hint: bt.Hint) -> bt.Speech:
        self._memory.hinted(hint.turn)
        self._steps[hint.turn], self._shown[hint.turn] = 2, hint.move
        return strategies.suggestion(self._book, hint, self._asked_on[0])

    def _close(self, situation: bt.Situation) -> Iterator[bt.Message]:
        turn = situation.turn
        act, advice = self._acts.get(turn, bt.Act()), self._advice.get(turn)
        recall = self._memory.observe(situation, advice, self._hints.get(turn)) if advice else ""
        if act.strategy == "suggest":
            self._owed = turn + 1
        said: list[bt.Speech] = []
        if self._empathic and not self._position.paused:
            said += self._praise(situation, act, advice)
            said += self._missed_exercise(situation, act, advice)
            # An old game is no comfort in a lost one, and it would only crowd out a strategy.
            lost = situation.judgement != "good" and strategies.is_lost(situation)
            if recall and not (act.upset or act.strategy or lost or self.distress):
                said.append(bt.Speech(kind="recall", text=recall))
            said += self._strategy(situation, act, advice)
        said = said or [bt.Speech(kind="procedure", text="")]
        for speech in said:
            yield replace(speech, turn=turn, closes_turn=speech is said[-1])
        for kept in (self._acts, self._advice, self._hints, self._steps, self._shown):
            for old in [n for n in kept if n <= turn]:
                del kept[old]
        yield from self._memory.checkpoint(turn)

    def _praise(self, situation: bt.Situation, act: bt.Act, advice: bt.Advice | None) -> Iterator[bt.Speech]:
        text = self._earned(situation, advice) if self._praises and act.strategy != "scaffold" else ""
        if text and text != self._last_praise:
            yield bt.Speech(kind="praise", text=text, squares=(situation.move[2:4],))
        self._last_praise = text

    def _earned(self, situation: bt.Situation, advice: bt.Advice | None) -> str:
        """The praise for a move. The child has not spotted what the buddy showed them."""
        praise = advice.praise if advice else None
        took_gift = (
            situation.turn == self._gift_turn
            and situation.captures.child not in (None, "pawn")
            and not was_bad(situation, advice)
        )
        if not (praise or took_gift):
            return ""
        if self._shown.get(situation.turn) == situation.move:
            return self._book.say("praise.shown")
        return praise.text if praise else self._book.say("praise.gift")

    def _missed_exercise(
        self, situation: bt.Situation, act: bt.Act, advice: bt.Advice | None
    ) -> Iterator[bt.Speech]:
        """Say that an exercise began badly, without giving its answer away. Feedback says so itself."""
        first = self._sets_exercise and situation.ply == 1 and not situation.final
        hint = self._hints.get(situation.turn)
        # A slower mate is no slip in a game, but it does not solve a mate in one or two.
        mate_in = (hint.mate or 0) if hint and hint.move != situation.move else 0
        slower = mate_in in (1, 2) and not 0 < (situation.mate or 0) < mate_in
        if first and act.strategy != "scaffold" and (slower or was_bad(situation, advice)):
            yield bt.Speech(kind="procedure", text=self._book.say("exercise.missed"))

    def _strategy(
        self, situation: bt.Situation, act: bt.Act, advice: bt.Advice | None
    ) -> Iterator[bt.Speech]:
        book, turn, position = self._book, situation.turn, self._position
        match act.strategy:
            case "encourage":
                speech = strategies.encouragement(book, situation)
            case "scaffold":
                answered = position.turn > turn or (position.turn == turn and position.change == "declined")
                offer = act.takeback and not answered and position.status != "over"
                self.offered = turn if offer else self.offered
                speech = strategies.feedback(book, situation, advice, offer)
            case "suggest" if self._may_suggest(turn) and (hint := self._hint_after(turn)):
                self._owed, speech = None, self._suggestion(hint)
            case "suggest":
                speech = bt.Speech(kind="strategy", text=book.say("suggest.tip"))
            case "weak_move":
                speech = bt.Speech(kind="strategy", text=book.say("weak_move"))
            case _:
                return
        # Naming a feeling once is kind; naming it again and again is not.
        if act.upset and not self.distress and turn >= self._felt_turn + _TURNS_BETWEEN_FEELINGS:
            self._felt_turn = turn
            speech = replace(speech, text=f"{book.say('feeling')} {speech.text}")
        yield speech
