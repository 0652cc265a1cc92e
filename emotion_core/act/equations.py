"""Impression-formation equations, and the reader of their files."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np

from emotion_core.act.cells import lines, number
from emotion_core.act.epa import ActError, Array

MAX_COEFFICIENT = 10.0  # published ones are near or below 1; more means a lost decimal point
_CODE = re.compile(r"(?<![A-Za-z0-9])[Zz](\d{3,})(?![A-Za-z0-9])")
_SHAPES = {9: 9, 6: 3}  # inputs to outputs: an event, or a modifier with an identity


class Equations:
    """A polynomial. The row `Z100100000` holds the coefficients of the flagged inputs' product."""

    def __init__(self, rows: Mapping[str, Sequence[float]]) -> None:
        """Nine inputs and outputs describe an event; six inputs and three outputs, a modified identity."""
        if not rows:
            raise ActError("there are no equations: each row starts with a code such as Z100100000")
        self.codes = tuple(rows)
        self.inputs = len(self.codes[0]) - 1
        for code, row in rows.items():
            _check_row(code, row, self.inputs)
        self.coefficients: Array = np.array(list(rows.values()), dtype=float)
        self.coefficients.setflags(write=False)
        flags = np.array([[flag == "1" for flag in code[1:]] for code in self.codes])
        # Each term's factors as columns of the inputs, padded with the column of ones after them.
        self._factors = np.full((max(1, flags.sum(axis=1).max()), len(flags)), self.inputs)
        for term, row_flags in enumerate(flags):
            self._factors[: row_flags.sum(), term] = np.flatnonzero(row_flags)
        # What is solved for: an event's behaviour, or the modifier.
        self._free = slice(3, 6) if self.inputs == 9 else slice(0, 3)
        free = flags[:, self._free]
        self.is_linear = bool(free.sum(axis=1).max() <= 1)
        groups = np.column_stack([free, ~free.any(axis=1)])
        self._grouped = (self.coefficients[:, :, None] * groups[:, None, :]).reshape(len(flags), -1)

    def __call__(self, inputs: Array) -> Array:
        """The outputs for inputs on the last axis: M·G in the slides."""
        return self._terms(inputs) @ self.coefficients

    def linearise(self, inputs: Array) -> tuple[Array, Array]:
        """H and C, such that the outputs are H·b + C for a behaviour or modifier b.

        That is exact if no term holds two of b's dimensions, and otherwise the tangent at the given b.
        """
        if self.is_linear:
            unit = inputs.copy()
            unit[..., self._free] = 1.0
            both = (self._terms(unit) @ self._grouped).reshape(*inputs.shape[:-1], -1, 4)
            return both[..., :3], both[..., 3]
        value = self(inputs)
        slopes = np.stack([self(inputs + step) - value for step in np.eye(self.inputs)[self._free]], axis=-1)
        return slopes, value - (slopes @ inputs[..., self._free, None])[..., 0]

    def require(self, inputs: int) -> None:
        """Refuse equations of the other kind."""
        if self.inputs != inputs:
            kinds = {9: "an event (actor, behaviour, object)", 6: "a modifier with an identity"}
            raise ActError(f"these equations are for {kinds[self.inputs]}, not for {kinds[inputs]}")

    def _terms(self, inputs: Array) -> Array:
        padded = np.ones((self.inputs + 1, *inputs.T.shape[1:]))  # transposed: rows are quicker to gather
        padded[:-1] = inputs.T
        terms: Array = padded[self._factors[0]]
        for factor in self._factors[1:]:
            terms *= padded[factor]
        return terms.T


def _check_row(code: str, row: Sequence[float], inputs: int) -> None:
    if not re.fullmatch("Z[01]+", code) or len(code) - 1 not in _SHAPES:
        raise ActError(f"{code[:20]} is not Z and nine or six flags of 0 or 1; settings are not supported")
    if len(code) - 1 != inputs:
        raise ActError(f"{code} has {len(code) - 1} flags, but the first row has {inputs}")
    if len(row) != _SHAPES[inputs]:
        raise ActError(f"{code} has {len(row)} coefficients instead of {_SHAPES[inputs]}")
    if not all(abs(value) <= MAX_COEFFICIENT for value in row):
        raise ActError(f"{code} has a coefficient that is not between ±{MAX_COEFFICIENT:g}")


def _coefficients(rest: str) -> list[float]:
    """The numbers after a row's code. Commas are separators if one follows the code, else decimal marks."""
    rest = rest.removeprefix('"').strip()
    if rest.startswith(","):
        cells = [quoted or bare for quoted, bare in re.findall(r'\s*"([^"]*)"|([^,]+)', rest)]
    else:
        cells = re.split(r'[\s;|"]+', rest)
    values = []
    for cell in filter(str.strip, cells):
        if (value := number(cell)) is None:
            raise ActError(f"{cell.strip()[:20]!r} is not a number")
        values.append(value)
    return values


def parse_equations(text: str) -> Equations:
    """Read equations as Interact, BayesAct and actdata write them, or as a spreadsheet saves those."""
    rows: dict[str, list[float]] = {}
    for n, line in lines(text):
        match = _CODE.search(line)
        try:
            if match is None or re.search("[A-Za-z]", line[: match.start()]):
                # Skip titles and headers above the rows, but report a row of numbers with a bad code.
                if rows or len(re.findall(r"\d[.,]\d", line)) >= 3:
                    raise ActError(f"{line.strip()[:24]!r} does not start with a code such as Z100100000")
                continue
            code, row = f"Z{match[1]}", _coefficients(line[match.end() :])
            _check_row(code, row, len(next(iter(rows), code)) - 1)
            if code in rows:
                raise ActError(f"{code} stands twice")
        except ActError as error:
            raise ActError(f"line {n}: {error}") from None
        rows[code] = row
    return Equations(rows)
