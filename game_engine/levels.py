"""Following a child's results, to keep their games close."""

from collections.abc import Sequence

LEVELS = range(1, 11)
FIRST_LEVEL = 2  # a first game that is too easy costs less than one that is too hard


def next_level(history: Sequence[tuple[int, str]]) -> int:
    """The level for the next game, from each earlier game's level and winner, oldest first.

    One up after a win and one down after a loss settles where the child wins half their games. Until the
    first game that they do not win, each win after the first counts double.
    """
    games = [game for game in history if game[0] in LEVELS and game[1] in ("child", "robot", "draw")]
    if not games:
        return FIRST_LEVEL
    level, winner = games[-1]
    unbeaten = len(games) > 1 and all(result == "child" for _, result in games)
    step = {"child": 2 if unbeaten else 1, "robot": -1, "draw": 0}[winner]
    return min(LEVELS[-1], max(LEVELS[0], level + step))
