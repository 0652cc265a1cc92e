"""`chess-buddy study analyse|export`"""

import argparse
from pathlib import Path

from buddy_types import InputError
from buddy_types.terminal import print_json, tell
from companion.cli.study_options import Steps, add_step, open_study


def add_steps(steps: Steps) -> None:
    parser = add_step(steps, "analyse", _analyse)
    parser.add_argument(
        "source", type=Path, metavar="STUDY|TABLE", help="a study, or a CSV or XLSX of scores"
    )
    parser.add_argument("--json", action="store_true", help="print the analysis as JSON")
    parser.add_argument(
        "--report", "--html", type=Path, metavar="FILE.html", help="where to write the report"
    )
    parser.add_argument("--pilots", action="store_true", help="analyse a study's pilots instead")
    parser = add_step(steps, "export", _export, "folder")
    parser.add_argument("--out", type=Path, metavar="DIR", help="by default the study's results folder")
    parser.add_argument("--parquet", action="store_true", help="also write turns.parquet")
    parser.add_argument("--pilots", action="store_true", help="export the pilots instead")


def _report_path(args: argparse.Namespace, results: Path | None) -> Path | None:
    """A study always gets its report. A table gets one beside it, unless a script asked for JSON."""
    if args.report:
        if args.report.suffix.lower() not in (".html", ".htm"):
            raise InputError(
                f"the report's name must end in .html, so that it replaces no data: {args.report}"
            )
        return Path(args.report)
    if results:
        return results / ("pilots" if args.pilots else "") / "report.html"
    return None if args.json or not args.source.is_file() else Path(args.source.with_suffix(".report.html"))


def _analyse(args: argparse.Namespace) -> None:
    """print the paper's results table, and write the HTML report"""
    from companion.study.score_table import read_scores
    from companion.study.sheets import SIMULATED, as_text, printable

    data = None
    if args.source.is_dir():
        from companion.study.dataset import gather

        data = gather(open_study(args.source), args.pilots)
        if not data.participants:
            raise InputError(
                "no pilot has played yet" if args.pilots else "no child has played yet; see --pilots"
            )
    report = _report_path(args, data.study.results if data else None)
    scores = data.scores if data else read_scores(args.source)

    from companion.study.analysis import analyse, headline
    from companion.study.results import result_sheets
    from companion.study.strategy_effects import effect_records, effect_sheet, study_effects

    analysis, shown = analyse(scores), headline(scores)
    sheets = result_sheets(analysis, shown)
    effects = study_effects(data) if data else []
    sheets += [effect_sheet(effects)] if data else []
    checks = [participant.check for participant in data.participants] if data else []
    for note in scores.notes:
        tell(printable(note))
    if args.json:
        study = {"checks": checks, "notes": scores.notes, "effects": effect_records(effects)}
        print_json(vars(analysis) | ({"flow": data.flow, **study} if data else {}))
    else:
        from companion.study.checks import group_sheet

        print(f"{SIMULATED}\n\n" * scores.simulated + as_text([*sheets, group_sheet(checks)]), flush=True)
    if report:
        from companion.study.study_report import write_report

        try:
            write_report(
                report, data.study.plan.title if data else args.source.name, scores, shown, sheets, data
            )
        except OSError as error:
            if args.report:
                raise InputError(f"cannot write {report}: {error.strerror}") from None
            return tell(f"No report: cannot write {report} ({error.strerror}). Give --report FILE.html")
        tell(f"Report: {report}")
    return None


def _export(args: argparse.Namespace) -> None:
    """write turns, scores, answers, checks and effects as tidy tables"""
    from companion.study.dataset import gather
    from companion.study.export import export

    study = open_study(args.folder)
    folder = args.out or study.results / ("pilots" if args.pilots else "")
    for path in export(gather(study, args.pilots), folder, args.parquet):
        print(path)
