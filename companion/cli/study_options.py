"""What the steps of `study` share. Each step imports its libraries only when it runs."""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from buddy_types.terminal import tell

if TYPE_CHECKING:
    from companion.study.folder import Study

Steps: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_step(
    steps: Steps, name: str, step: Callable[[argparse.Namespace], int | None], *positional: str
) -> argparse.ArgumentParser:
    """Add a subcommand whose help is `step`'s docstring, and that may take a `folder` and a `child`."""
    parser = steps.add_parser(name, help=step.__doc__, description=step.__doc__)
    parser.set_defaults(step=step)
    if "folder" in positional:
        parser.add_argument("folder", type=Path, metavar="STUDY", help="the study's folder")
    if "child" in positional:
        parser.add_argument("child", metavar="PSEUDONYM")
    return parser


def add_conditions(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--conditions", metavar="A,B", help="by default the paper's three, and any that the settings define"
    )


def whole(low: int, high: int) -> Callable[[str], int]:
    """An argument type for a whole number within limits."""

    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 30 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high}, not {text!r}")
        return int(text)

    return parse


def open_study(folder: Path) -> Study:
    from companion.store.database import StoreError
    from companion.study.folder import Study
    from companion.study.participants import finish_withdrawals

    study = Study(folder)
    try:
        finish_withdrawals(study)
    except (StoreError, OSError) as error:  # the next child need not wait for it
        tell(f"A withdrawn child's data is not yet wholly erased: {error}")
    return study


def tell_next(step: str, study: Study, *words: str) -> None:
    tell(f"Next: chess-buddy study {step} {shlex.join([str(study.shown), *words])}")
