"""What a benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Measure:
    """One figure, beside its target and the baseline measured in the same run."""

    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    baseline: str = ""  # what it is compared with, in words and figures

    @property
    def met(self) -> bool:
        """Whether the figure is within its target."""
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )
