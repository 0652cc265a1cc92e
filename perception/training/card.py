"""Scores a model on held-out faces, and writes its card with ROC and calibration plots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_auc_score, roc_curve

from perception.arrays import Array
from perception.svm import CLASSES, NEGATIVE

LIMITS = """\
- It reads how a face looks to raters, which is not always how the person feels.
- It has not been validated by skin tone, or for atypical expression, as in autism or facial palsy.
- Use it to choose a kind word in a game. Do not use it to assess, diagnose or rank a child.
"""


@dataclass(frozen=True)
class Scores:
    """The valence given to each held-out example, and the class that most raters gave it."""

    valences: Array
    classes: Array  # indices into CLASSES

    def contrast(self) -> tuple[Array, Array] | None:
        """The ROC curve's labels and valences: the most positive class present against the most negative."""
        present = np.unique(self.classes)
        if len(present) < 2:
            return None
        kept = np.isin(self.classes, present[[0, -1]])
        return self.classes[kept] == present[0], self.valences[kept]

    @property
    def auc(self) -> float:
        """The area under the ROC curve."""
        contrast = self.contrast()
        return float(roc_auc_score(*contrast)) if contrast else float("nan")

    @property
    def trigger_auc(self) -> float:
        """The same for negative against neutral, which is what triggers a strategy."""
        kept = self.classes != CLASSES.index("positive")
        return Scores(self.valences[kept], self.classes[kept]).auc

    def called_negative(self, name: str) -> float:
        """The share of one class that reads as negative."""
        own = self.valences[self.classes == CLASSES.index(name)]
        return float((own < NEGATIVE).mean()) if len(own) else float("nan")

    def row(self, name: str) -> str:
        """A line of the card's table."""
        counts = " / ".join(str((self.classes == n).sum()) for n in range(len(CLASSES)))
        figures = [f"{self.auc:.3f}", f"{self.trigger_auc:.3f}"]
        figures += [f"{self.called_negative(one):.1%}" for one in CLASSES[1:]]
        return "| " + " | ".join([name, counts, *("none" if "nan" in f else f for f in figures)]) + " |"


def _plot(results: Mapping[str, Scores], roc_path: Path, calibration_path: Path) -> None:
    from matplotlib.figure import Figure

    figures = [Figure(figsize=(4.8, 4.4), layout="constrained") for _ in range(2)]
    roc, calibration = (figure.add_subplot() for figure in figures)
    for name, scores in results.items():
        if contrast := scores.contrast():
            roc.plot(*roc_curve(*contrast)[:2], label=name)
        # A neutral face counts as half a positive one, so each example is entered twice.
        truth = np.concatenate([scores.classes == 0, scores.classes <= 1])
        bins = min(max(len(truth) // 40, 3), 10)
        found, given = calibration_curve(truth, np.tile(scores.valences.clip(0, 1), 2), n_bins=bins)
        calibration.plot(given, found, marker="o", label=name)
    roc.set(title="ROC", xlabel="False positive rate", ylabel="True positive rate")
    calibration.set(title="Calibration", xlabel="Valence given", ylabel="Share positive, neutral as half")
    for figure, axes, path in zip(figures, (roc, calibration), (roc_path, calibration_path), strict=True):
        axes.plot([0, 1], [0, 1], color="gray", linestyle=":")
        axes.legend(loc="lower right", fontsize="small")
        figure.savefig(path, dpi=90, metadata={"Software": None})


def write_card(
    path: Path, title: str, about: Sequence[str], results: Mapping[str, Scores], limits: str
) -> str:
    """Write a card, with its two plots beside it, and give its table."""
    plots = [path.with_name(f"{path.stem}-{kind}.png") for kind in ("roc", "calibration")]
    path.parent.mkdir(parents=True, exist_ok=True)
    _plot(results, *plots)
    table = "\n".join(
        [
            "| Held out | Positive / neutral / negative | AUC | AUC, negative against neutral "
            f"| Neutral under {NEGATIVE} | Negative under {NEGATIVE} |",
            "|---|---|---|---|---|---|",
            *(scores.row(name) for name, scores in results.items()),
        ]
    )
    parts = [
        f"# Model card: {title}",
        *about,
        "## Results",
        "The first AUC is for positive against negative, or for the two classes at hand if one of those is "
        "absent. Negative against neutral is harder, and is what triggers a strategy.",
        table,
        f"![ROC curve]({plots[0].name}) ![Calibration curve]({plots[1].name})",
        "## Limits",
        limits + LIMITS,
    ]
    path.write_text("\n\n".join(parts), encoding="utf-8")
    return table
