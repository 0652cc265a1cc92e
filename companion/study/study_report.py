"""Self-contained HTML reports: no script, and no other file or address."""

import datetime
from collections.abc import Sequence
from pathlib import Path

import jinja2

from buddy_types.whole_files import write_whole
from companion import __version__
from companion.study import checks
from companion.study.dataset import Dataset
from companion.study.figures import box_plot
from companion.study.scores import Column, Scores, by_group
from companion.study.sheets import SIMULATED, Sheet
from companion.study.timeline import LEFT, RIGHT, timeline


def write_page(path: Path, template: str, **values: object) -> None:
    """Fill one of the templates. Every value in it is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made = f"Made by Chess Buddy {__version__} on {datetime.date.today().isoformat()}."
    page = environment.get_template(template).render(
        made=made, warning=SIMULATED, timeline=timeline, left=LEFT, right=RIGHT, **values
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, page.encode(errors="replace"))


def _threshold(data: Dataset) -> float:
    """The valence threshold as it was frozen, even if the settings file has changed since."""
    frozen = data.study.plan.fingerprint.get("empathy.threshold")
    return float(frozen) if frozen else data.study.settings.empathy.threshold


def _study_sheets(data: Dataset) -> list[Sheet]:
    all_checks = [participant.check for participant in data.participants]
    return [checks.group_sheet(all_checks), checks.children_sheet(all_checks)]


def _protocol_sheets(data: Dataset) -> list[Sheet]:
    items = data.study.texts.questionnaire.by_id()
    plan = data.study.plan
    return [
        Sheet(
            "Questionnaire",
            ["Item", "Text", "Reversed"],
            [[name, item.text, "yes" * item.reverse] for name, item in sorted(items.items())],
            "Five points, from 1 (totally disagree) to 5 (totally agree). A score is the mean of a "
            "measure's items, if the child answered at least half.",
        ),
        Sheet(
            f"Frozen on {plan.frozen[:10]}",
            ["Setting or file", "Value or checksum"],
            [*plan.fingerprint.items()],
        ),
    ]


def write_report(
    path: Path,
    title: str,
    scores: Scores,
    shown: dict[str, Column],
    sheets: Sequence[Sheet],
    data: Dataset | None = None,
) -> None:
    """The results and box plots; for a whole study also its checks, timelines and protocol."""
    groups = {name: by_group(scores.conditions, column) for name, column in shown.items()}
    write_page(
        path,
        "report.html",
        title=title,
        simulated=scores.simulated,
        notes=scores.notes,
        sheets=sheets,
        plots={name: box_plot(name, values) for name, values in groups.items() if values},
        data=data,
        threshold=_threshold(data) if data else None,
        study_sheets=_study_sheets(data) if data else (),
        protocol_sheets=_protocol_sheets(data) if data else (),
    )
