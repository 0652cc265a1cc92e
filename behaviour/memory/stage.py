"""The memory stage: stores the moments of a game, recalls earlier ones, and writes the child's notes."""

import json
from collections.abc import Iterator
from contextlib import suppress

import buddy_types as bt
from behaviour.memory.child import ChildMemory
from buddy_types.turns import Turns

_MOVES_BETWEEN_SAVES = 4  # so that a crash loses little
_LAST_MOVE_SECONDS = 2.0  # from the game's end, for the Situation of a move that is still being judged
_REVIEW_SECONDS = 3.0  # from the game's end; a later review is not remembered


class MemoryStage:
    """Off for a guest, in a puzzle, or by `speech.memory`. Never overwrites a damaged or newer note."""

    def __init__(self, enabled: bool, start: bt.GameStart) -> None:
        self._turns = Turns(bt.Position(turn=start.turn, status="robot", change="start"))
        self._memory: ChildMemory | None = None
        self._review: bt.Review | None = None
        self._writable = self._finished = False
        self._unsaved_moves = 0
        if enabled and start.setup.child != bt.GUEST and not start.setup.is_puzzle:
            with suppress(bt.InputError):
                self._memory, self._writable = ChildMemory(start.profile.note("memory"), start), True
            self._memory = self._memory or ChildMemory(None, start)

    @property
    def active(self) -> bool:
        """Whether this child is remembered at all."""
        return self._memory is not None

    def greeting(self) -> str:
        """A sentence about the last visit, or ""."""
        return (self._memory and self._memory.greeting()) or ""

    def recall(self, turn: int, hinted: bool) -> str:
        """Store a turn's move, and now and then give a sentence about an earlier one like it."""
        state = self._turns[turn]
        if self._memory is None or state.advice is None:
            return ""
        if hinted:
            self._memory.hinted(turn)
        self._unsaved_moves += 1
        return self._memory.observe(state.judged, state.advice, state.hint) or ""

    @property
    def deadline(self) -> float | None:
        """When the last notes are written."""
        end, due = self._turns.end, self._turns.end_due(_LAST_MOVE_SECONDS)
        if end is None or due is None or self._finished:
            return None
        awaits_review = self.active and self._review is None and not self._turns.abandoned
        return max(due, end.t + _REVIEW_SECONDS * awaits_review)

    def step(self, message: bt.Message) -> Iterator[bt.Learned]:
        memory, turns = self._memory, self._turns
        turns.take(message)
        match message:
            case bt.Position(change="robot_move") if memory:
                memory.robot_moved(message)
            case bt.Position(change="takeback") if memory:
                memory.taken_back(message.turn - 1)
            case bt.Review():
                self._review = message
            case bt.Speech(closes_turn=True):
                turns.close(turns[message.turn])
                if memory and self._writable and self._unsaved_moves >= _MOVES_BETWEEN_SAVES:
                    self._unsaved_moves = 0
                    yield bt.Learned(turn=message.turn, key="memory", data=memory.dump())
            case bt.Tick() if (due := self.deadline) is not None and due <= message.t:
                yield from self._last_notes(turns.position.turn)

    def _last_notes(self, turn: int) -> Iterator[bt.Learned]:
        self._finished, practise = True, ""
        if self._memory and self._writable:
            self._memory.finish(self._turns.outcome, self._review)
            practise = json.dumps({"version": 1, "theme": self._memory.practise()})
            yield bt.Learned(turn=turn, key="memory", data=self._memory.dump())
        yield bt.Learned(turn=turn, key="practise", data=practise, final=True)
