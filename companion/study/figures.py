"""The report's box plots and regret curves, as pictures that need no other file."""

import base64
import io
import warnings
from collections.abc import Mapping, Sequence

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from companion.study.sheets import printable

COLOURS = ("#777777", "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#d55e00")  # Okabe and Ito's, and grey
_DASHES = (":", "--", "-", "-.", (0, (8, 2)), (0, (4, 1, 1, 1, 1, 1)))  # curves differ by more than colour
_STYLE = {
    "text.parse_math": False,  # a name with dollar signs is still a name
    "svg.fonttype": "none",
    "svg.hashsalt": "study",
    "font.family": "sans-serif",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def _address(figure: Figure) -> str:
    svg = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of missing glyphs: the browser draws the text
        figure.savefig(svg, format="svg", metadata={"Date": None}, bbox_inches="tight")
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def box_plot(title: str, groups: Mapping[str, Sequence[float]]) -> str:
    """A box for each group, with each child's score as a dot."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(max(3.2, 1.05 * len(groups)), 3))
        axes = figure.subplots()
        axes.boxplot(list(groups.values()), widths=0.6, showfliers=False, medianprops={"color": "k", "lw": 2})
        jitter = np.random.default_rng(0)
        for i, values in enumerate(groups.values()):
            x = i + 1 + jitter.uniform(-0.2, 0.2, len(values))
            colour = COLOURS[i % len(COLOURS)]
            axes.scatter(x, values, s=16, color=colour, alpha=0.75, lw=0, rasterized=len(values) > 500)
        labels = [f"{printable(name)[:40]}_n = {len(values)}" for name, values in groups.items()]
        axes.set_xticks(range(1, len(groups) + 1), [label.replace("_", "\n") for label in labels])
        if all(1 <= value <= 5 for values in groups.values() for value in values):
            axes.set_ylim(0.8, 5.2)
            axes.set_yticks(range(1, 6))
        axes.set_title(printable(title)[:60])
        return _address(figure)


def curves_plot(title: str, curves: Mapping[str, Sequence[Sequence[float]]], x_label: str) -> str:
    """Each curve, given as its mean, low and high, with its interval as a band."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(7, 3.6))
        axes = figure.subplots()
        for colour, dashes, (name, (mean, low, high)) in zip(COLOURS, _DASHES, curves.items(), strict=False):
            x = range(1, len(mean) + 1)
            axes.plot(x, mean, color=colour, linestyle=dashes, label=name)
            axes.fill_between(x, low, high, color=colour, alpha=0.2, lw=0)
        axes.set(title=title, xlabel=x_label)
        axes.legend(frameon=False)
        return _address(figure)
