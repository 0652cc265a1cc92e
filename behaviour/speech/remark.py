"""One remark, put together from what several sources would like to say."""

import re
from dataclasses import dataclass

MAX_WORDS = 25


def length(text: str) -> int:
    """In words."""
    return len(text.split())


@dataclass(frozen=True)
class Point:
    """Something to say. Its first sentence makes the point, and any others may be left out."""

    topic: str
    text: str
    squares: tuple[str, ...] = ()  # to light, on the present board
    shows: str = ""  # the move that it gives away

    @property
    def headline(self) -> str:
        """Up to the end of the first sentence that is more than an exclamation."""
        ends = (found.end() for found in re.finditer(r"[.!?](?= )", self.text))
        return next((self.text[:end] for end in ends if length(self.text[:end]) > 3), self.text)


def fit(points: list[Point], room: int) -> list[str]:
    """The headline of each point that fits, the first always, and then as much of the rest as does."""
    said: dict[Point, str] = {}
    for point in points:
        if not said or length(" ".join([*said.values(), point.headline])) <= room:
            said[point] = point.headline
    for point in said:
        if length(" ".join((said | {point: point.text}).values())) <= room:
            said[point] = point.text
    return list(said.values())
