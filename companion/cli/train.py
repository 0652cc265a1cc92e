"""`chess-buddy train [valence|appraisal|opponent] ...`"""

import argparse
import importlib

_MODELS = ("valence", "appraisal", "opponent")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Recognise no options here, so that all of them reach the model's parser.
    parser.prefix_chars = "\0"
    parser.add_argument("rest", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    named = bool(args.rest) and args.rest[0] in _MODELS
    model = args.rest[0] if named else "valence"
    module = importlib.import_module(f"companion.cli.train_{model}")
    parser = argparse.ArgumentParser(
        prog=f"chess-buddy train {model}", epilog=f"Models: {', '.join(_MODELS)} (`train MODEL --help`)."
    )
    module.add_arguments(parser)
    status: int = module.run(parser.parse_args(args.rest[named:]))
    return status
