"""`chess-buddy test [PYTEST ARGS]`"""

import argparse
import importlib.util
import subprocess
import sys
from pathlib import Path

from buddy_types import MissingError
from buddy_types.terminal import tell

_ROOT = Path(__file__).resolve().parents[2]
_LINT_IMPORTS = "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports())"
_CHECKS = {
    "ruff": ["-m", "ruff", "check", "."],
    "ruff format": ["-m", "ruff", "format", "--check", "."],
    "mypy": ["-m", "mypy"],
    "import-linter": ["-c", _LINT_IMPORTS],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.prefix_chars = "\0"  # every option is pytest's
    parser.add_argument(
        "rest", nargs=argparse.REMAINDER, help="with arguments, only pytest runs, and takes them"
    )


def run(args: argparse.Namespace) -> int:
    if not (_ROOT / "tests").is_dir() or importlib.util.find_spec("pytest") is None:
        raise MissingError("the tests run from a checkout: clone the repository and use ./run test")
    steps = {} if args.rest else dict(_CHECKS)
    steps["pytest"] = ["-m", "pytest", *(args.rest or ["-q", "-n", "2", "--dist", "worksteal"])]
    failed = []
    for name, arguments in steps.items():
        tell(f"==> {name}")
        if subprocess.run([sys.executable, *arguments], cwd=_ROOT, check=False).returncode:
            failed.append(name)
    if failed:
        tell(f"Failed: {', '.join(failed)}")
    return int(bool(failed))
