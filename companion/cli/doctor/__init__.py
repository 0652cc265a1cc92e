"""Checks of the set-up, each of which tries the real thing and says how to fix it."""

from companion.cli.doctor.command import add_arguments, run
from companion.cli.doctor.examine import examine
from companion.cli.doctor.finding import Finding

__all__ = ["Finding", "add_arguments", "examine", "run"]
