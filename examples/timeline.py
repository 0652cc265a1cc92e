"""A plot of emotions over time, for the example worlds."""

from collections.abc import Mapping, Sequence
from pathlib import Path


def plot(history: Sequence[tuple[float, Mapping[str, float]]], path: Path, title: str) -> None:
    """Draw a line for each emotion in a history of (seconds, intensities)."""
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4), layout="constrained")
    axes = figure.subplots()
    names = sorted({name for _, felt in history for name in felt})
    for index, name in enumerate(names):
        line = [felt.get(name, 0.0) for _, felt in history]
        colour, dashes = colormaps["tab10"](index % 10), ("-", "--", ":")[index // 10 % 3]
        axes.plot([t for t, _ in history], line, label=name, color=colour, linestyle=dashes)
    axes.set(title=title, xlabel="seconds", ylabel="intensity")
    if names:
        figure.legend(loc="outside right upper", fontsize="small")
    figure.savefig(path)
