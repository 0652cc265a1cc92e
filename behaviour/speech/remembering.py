"""Feeds the child's memory during a game, and writes its notes."""

import json
from collections.abc import Iterator
from contextlib import suppress

import buddy_types as bt
from behaviour.memory import ChildMemory

_MOVES_BETWEEN_SAVES = 4


class Remembering:
    """A `ChildMemory` that may be absent: for a guest, or with memory switched off."""

    def __init__(self, start: bt.GameStart, wanted: bool) -> None:
        self._memory: ChildMemory | None = None
        self._writable = False  # a damaged or newer note is left as it is
        self._moves = 0
        if wanted and start.setup.child != bt.GUEST:
            with suppress(bt.InputError):
                self._memory, self._writable = ChildMemory(start.profile.note("memory"), start), True
            self._memory = self._memory or ChildMemory(None, start)

    @property
    def active(self) -> bool:
        """Whether anything is being remembered."""
        return self._memory is not None

    def greeting(self) -> str:
        """Something of the last visit, if there was one."""
        return (self._memory and self._memory.greeting()) or ""

    def observe(self, situation: bt.Situation, advice: bt.Advice, hint: bt.Hint | None) -> str:
        """Store a move, and now and then recall a similar one."""
        self._moves += 1
        return (self._memory and self._memory.observe(situation, advice, hint)) or ""

    def hinted(self, turn: int) -> None:
        """The child had help on that turn."""
        if self._memory:
            self._memory.hinted(turn)

    def follow(self, position: bt.Position) -> None:
        """Take what came of the child's last move."""
        if self._memory and position.change == "robot_move":
            self._memory.robot_moved(position)
        elif self._memory and position.change == "takeback":
            self._memory.taken_back(position.turn - 1)

    def checkpoint(self, turn: int) -> Iterator[bt.Learned]:
        """The memory so far, every few moves, so that a crash loses little."""
        if self._memory and self._writable and self._moves >= _MOVES_BETWEEN_SAVES:
            self._moves = 0
            yield bt.Learned(turn=turn, key="memory", data=self._memory.dump())

    def finish(self, turn: int, outcome: bt.Outcome, review: bt.Review | None) -> Iterator[bt.Learned]:
        """The game's last notes."""
        practise = ""
        if self._memory:
            self._memory.finish(outcome, review)
            practise = json.dumps({"version": 1, "theme": self._memory.practise()})
            if self._writable:
                yield bt.Learned(turn=turn, key="memory", data=self._memory.dump())
        yield bt.Learned(turn=turn, key="practise", data=practise if self._writable else "", final=True)
