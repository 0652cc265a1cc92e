"""The automatic level: following a child's results, to keep their games close.

A strength is a place on the scale of levels. Under level 1 the scale goes on in fifths, down to 0.2. A rung
counts the steps of that scale, so that strengths 0.8, 1 and 2 are rungs 0, 1 and 2.
"""

from collections.abc import Iterable
from dataclasses import dataclass

LEVELS = range(1, 11)  # those that can be fixed
RUNGS = range(-3, 11)
FIRST_LEVEL = 2  # a first game that is too easy costs less than one that is too hard
SCORES = {"child": 1.0, "draw": 0.0, "robot": -1.0}  # by the winner
UP, DOWN = 2 / 3, 1.0  # rungs; they balance where the child wins three games in five


def rung_of(strength: float) -> float:
    """The rung of a strength."""
    return strength if strength >= 1 else 5 * strength - 4


def strength_of(rung: float) -> float:
    """The strength of a rung, or of the nearest end of the ladder."""
    rung = min(RUNGS[-1], max(RUNGS[0], rung))
    return round(rung if rung >= 1 else (rung + 4) / 5, 2)


def nearest_level(strength: float) -> int:
    """The fixed level that is most like a strength."""
    return max(LEVELS[0], int(strength + 0.5))


@dataclass(frozen=True)
class Result:
    """What one game says about a child."""

    strength: float  # the buddy's, as the game began
    score: float  # 1 for her win and -1 for her loss; in between for a game that ended on time
    fixed: bool = False  # someone chose the level


def next_strength(history: Iterable[Result]) -> float:
    """Where the buddy starts the next game, from a child's results, oldest first."""
    rung, won = float(FIRST_LEVEL), list[bool]()
    for result in history:
        at = rung_of(result.strength)
        # Losing to a level that she picked for being hard, or beating an easy one, is no news.
        if result.fixed and (not result.score or result.score * (at - rung) < 0):
            continue
        rung = at
        if result.score:
            won.append(result.score > 0)
            rung = rung_of(strength_of(at + result.score * _step(won)))
    return strength_of(rung)


def _step(won: list[bool]) -> float:
    """The step after the last of these results. A run of them shows that the level is far off."""
    if won == [True]:
        return 1
    if len(set(won)) == 1:
        return 2
    if won[-1]:
        return 2 * UP if all(won[-3:]) else UP
    return DOWN if won[-2] else 2 * DOWN
