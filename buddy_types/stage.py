"""The shape of a stage: a plain object that turns messages into messages."""

import random
from collections.abc import Iterable
from typing import Protocol

from buddy_types.message import Message


class Stage(Protocol):
    """One step of the pipeline, for one game.

    A stage is built from its settings and the game's `GameStart`, which is also its first input. It is
    never given another game's messages. It reads no clock, file of the user's or global random state, so
    the same inputs in the same order give the same outputs: replay and crash recovery both rest on that.
    Messages of one type from one node arrive in order; across types, any order is possible.
    """

    @property
    def deadline(self) -> float | None:
        """When the stage next wants a `Tick`. A tick at or after that time must move or clear it."""

    def step(self, message: Message) -> Iterable[Message]:
        """Take one input, and give the outputs that follow from it."""


def earliest(*times: float | None) -> float | None:
    """The first of some deadlines; None if none is set."""
    return min((t for t in times if t is not None), default=None)


def seeded(seed: int, *scope: str | int) -> random.Random:
    """The random numbers of one scope, such as a stage and a turn, the same in every process."""
    return random.Random("/".join(map(str, (seed, *scope))))


def game_seed(run_seed: int, game: int) -> int:
    """The seed of a run's nth game."""
    return seeded(max(run_seed, 0), "game", game).getrandbits(62)
