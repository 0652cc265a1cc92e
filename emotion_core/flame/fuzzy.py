"""Fuzzy sets with straight sides, and the exact centroid of their clipped union."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import msgspec

from emotion_core.checks import within
from emotion_core.errors import EmotionError

_Line = tuple[float, float]  # slope and intercept


class FuzzySet(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A trapezoid that rises from `a` to `b` and falls from `c` to `d`; a triangle if b equals c."""

    a: float
    b: float
    c: float
    d: float

    def __post_init__(self) -> None:
        corners = [within("a fuzzy set's corner", x, -1e6, 1e6) for x in (self.a, self.b, self.c, self.d)]
        if corners != sorted(corners) or self.a == self.d:
            raise EmotionError(f"a fuzzy set's four corners must rise from left to right, not {corners}")

    def membership(self, x: float) -> float:
        """The degree, 0 to 1, to which a crisp value belongs."""
        if x < self.b:
            return (x - self.a) / (self.b - self.a) if x > self.a else 0.0
        if x > self.c:
            return (self.d - x) / (self.d - self.c) if x < self.d else 0.0
        return 1.0

    def match(self, value: "float | FuzzySet") -> float:
        """The sup-min degree to which a crisp or fuzzy input matches."""
        if not isinstance(value, FuzzySet):
            return self.membership(value)
        left, right = (self, value) if self.b <= value.b else (value, self)
        if right.b <= left.c:
            return 1.0
        overlap = left.d - right.a
        return overlap / (left.d - left.c + right.b - right.a) if overlap > 0 else 0.0


def centroid(conclusions: Sequence[tuple[FuzzySet, float]]) -> float:
    """The centre of area of the union of sets, each clipped at its weight; 0 if there is no area.

    The union is piecewise linear, so it is integrated exactly and needs no grid.
    """
    pieces: list[tuple[float, float, _Line]] = []
    for shape, weight in conclusions:
        if weight <= 0:
            continue
        a, d, rise, fall = shape.a, shape.d, shape.b - shape.a, shape.d - shape.c
        top_left, top_right = a + weight * rise, d - weight * fall
        if top_left > a:
            pieces.append((a, top_left, (1 / rise, -a / rise)))
        pieces.append((top_left, top_right, (0.0, weight)))
        if top_right < d:
            pieces.append((top_right, d, (-1 / fall, d / fall)))
    area = moment = 0.0
    for low, high in pairwise(sorted({x for start, end, _ in pieces for x in (start, end)})):
        lines = [line for start, end, line in pieces if start <= low and high <= end]
        for x0, x1, (slope, intercept) in _envelope(lines, low, high):
            y0, y1 = slope * x0 + intercept, slope * x1 + intercept
            area += (x1 - x0) * (y0 + y1) / 2
            moment += (x1 - x0) * (y0 * (2 * x0 + x1) + y1 * (x0 + 2 * x1)) / 6
    return moment / area if area > 0 else 0.0


def _envelope(lines: list[_Line], low: float, high: float) -> list[tuple[float, float, _Line]]:
    """The highest line over each stretch of an interval."""
    if len(lines) < 2:
        return [(low, high, line) for line in lines]
    cuts = [low, high]
    for (slope, intercept), (other_slope, other_intercept) in combinations(lines, 2):
        if slope != other_slope and low < (x := (other_intercept - intercept) / (slope - other_slope)) < high:
            cuts.append(x)
    stretches = []
    for x0, x1 in pairwise(sorted(cuts)):
        middle = (x0 + x1) / 2
        stretches.append((x0, x1, max([(line[0] * middle + line[1], line) for line in lines])[1]))
    return stretches
