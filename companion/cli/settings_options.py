"""`--config` and `--set`, for a command that takes settings."""

import argparse
from pathlib import Path


def add_settings(parser: argparse.ArgumentParser, example: str) -> None:
    """Add both options. `example` is a KEY=VALUE that matters to this command."""
    parser.add_argument("--config", type=Path, metavar="FILE", help="a YAML file of settings")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help=f"as in {example}; repeatable"
    )
