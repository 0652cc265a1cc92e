"""`chess-buddy study init|forms|status|amend`"""

import argparse
from pathlib import Path
from typing import Literal

from buddy_types import CONDITIONS, InputError
from buddy_types.terminal import print_json, tell
from companion.cli.study_options import Steps, add_conditions, add_step, open_study, tell_next, whole


def add_steps(steps: Steps) -> None:
    parser = add_step(steps, "init", _init, "folder")
    parser.add_argument("--children", type=whole(3, 10_000), default=40, metavar="N", help="planned; 40")
    parser.add_argument(
        "--visits", type=whole(1, 100), default=1, metavar="N", help="games for each child; 1"
    )
    add_conditions(parser)
    parser.add_argument("--title", default="", help="for the report; by default the folder's name")
    parser.add_argument("--language", metavar="NAME", help="of the buddy and the questionnaire")
    parser.add_argument("--robot", action="store_true", help="play with a physical robot, not on the page")
    parser.add_argument(
        "--seed", type=whole(0, 2**62), metavar="N", help="of the assignment; else a secret one"
    )
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings that change the leite preset")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="one; repeatable")
    add_step(steps, "forms", _forms, "folder")
    add_step(steps, "status", _status, "folder").add_argument("--json", action="store_true")
    add_step(steps, "amend", _amend, "folder").add_argument("--reason", required=True, help="for the report")


def _init(args: argparse.Namespace) -> None:
    """begin a study with the protocol of Leite et al."""
    from companion.study.folder import Plan, create
    from companion.study.protocol import study_conditions, study_settings

    mode: Literal["sim", "robot"] = "robot" if args.robot else "sim"
    language = [f"play.language={args.language}"] if args.language else []
    settings = study_settings(mode, args.config, language + args.set)
    plan = Plan(
        title=args.title or args.folder.resolve().name,
        children=args.children,
        visits=args.visits,
        conditions=study_conditions(settings, args.conditions),
        mode=mode,
    )
    study = create(args.folder, plan, settings, args.seed)
    tell(
        f"Began a study of {plan.children} children in {args.folder}, with the conditions "
        f"{', '.join(plan.conditions)}. You can edit its texts.yaml and "
        "settings.yaml until the first child who is not a pilot is enrolled. `study forms` prints the forms."
    )
    if plan.conditions != CONDITIONS:
        tell("The debrief in texts.yaml describes the paper's three conditions: rewrite it for yours.")
    tell_next("enrol", study, "--consent", "FORM", "--assent")


def _forms(args: argparse.Namespace) -> None:
    """print the consent, the assent and the questionnaire"""
    texts = open_study(args.folder).texts
    form = texts.questionnaire
    scale = "   ".join(f"{point} {words}" for point, words in enumerate(form.answers, 1))
    items = "\n".join(f"{n:2}. {item.text}   1 2 3 4 5" for n, item in enumerate(form.items, 1))
    print(f"CONSENT\n\n{texts.consent}\nASSENT\n\n{texts.assent}")
    print(f"QUESTIONNAIRE\n\n{form.welcome}\n\n{scale}\n\n{items}")


def _status(args: argparse.Namespace) -> None:
    """show what is left to do for each child, without their conditions"""
    from companion.study.progress import progress
    from companion.study.sheets import Sheet, as_text

    study = open_study(args.folder)
    rows, changes = progress(study), study.changes()
    if args.json:
        return print_json({"frozen": study.plan.frozen or None, "changes": changes, "children": rows})
    real = [row for row in rows if not row.pilot and row.next != "withdrawn"]
    done = sum(row.next == "done" for row in real)
    frozen = f"frozen on {study.plan.frozen[:10]}" if study.plan.frozen else "not frozen yet"
    title = f"{study.plan.title}: {len(real)} of {study.plan.children} enrolled, {done} done, {frozen}"
    title += ", SIMULATED" * study.plan.simulated
    cells = [
        [r.pseudonym, r.consent, f"{r.visits}/{study.plan.visits}", str(r.answers), r.next] for r in rows
    ]
    print(as_text([Sheet(title, ["Child", "Form", "Games", "Answers", "Next"], cells)]) or title)
    if changes:
        tell(f"Changed since it was frozen: {'; '.join(changes)}")
    return None


def _amend(args: argparse.Namespace) -> None:
    """accept a change to a frozen study, on the record"""
    from companion.study.files import locked

    study = open_study(args.folder)
    if not args.reason.strip():
        raise InputError("an amendment needs a reason")
    with locked(study.path):
        study.freeze(args.reason.strip())
    tell(f"Amended: {'; '.join(study.plan.amendments[-1].changed)}")
