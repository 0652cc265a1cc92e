"""The sequence of conditions: permuted blocks of varying size."""

import itertools
from collections.abc import Iterator, Sequence

from buddy_types import CONDITIONS, seeded


def _sequence(seed: int, planned: int, conditions: Sequence[str]) -> Iterator[str]:
    given = 0
    for number in itertools.count():
        rng = seeded(seed, "assignment", number)
        # Two sizes keep the end of a block from being guessed. A long one must fit within the plan, so
        # that the groups differ by at most one child when it is reached, and ever after.
        fits = given + 2 * len(conditions) <= planned
        block = [*conditions] * (2 if fits and rng.random() < 0.5 else 1)
        # Of Python's methods, only random() is promised to give the same numbers in every version.
        yield from sorted(block, key=lambda _: rng.random())
        given += len(block)


def condition_at(seed: int, planned: int, slot: int, conditions: Sequence[str] = CONDITIONS) -> str:
    """The condition of the child who is the `slot`th to play, from 0."""
    return next(itertools.islice(_sequence(seed, planned, conditions), slot, None))
