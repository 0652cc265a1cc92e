"""`chess-buddy train [valence] PATH... --out DIR`"""

import argparse
import os
from pathlib import Path

import buddy_types as bt
from buddy_types.resources import home_path
from buddy_types.terminal import tell
from companion.cli.settings_options import add_settings
from companion.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train the valence SVM on your own labelled faces. See docs/training.md."
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a table of labels, a labelled folder, or a recording with marks",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="by default, models/ in the data folder")
    parser.add_argument("--force", action="store_true", help="replace models that are already there")
    parser.add_argument(
        "--shipped", type=Path, metavar="DATA", help="rebuild the shipped models from public data"
    )
    add_settings(parser, "face.layout=table")


def _is_recording(path: Path) -> bool:
    if path.is_dir():
        return (path / "metadata.yaml").is_file() or any(path.glob("*.mcap"))
    return path.suffix in (".mcap", ".db3")


def run(args: argparse.Namespace) -> int:
    if bool(args.paths) == bool(args.shipped):
        raise bt.InputError(
            "give labelled data to train on, or --shipped DATA; see `chess-buddy train --help`"
        )
    settings = load_settings(args.config, args.set)
    if args.shipped:
        from perception.training.shipped import rebuild

        print(rebuild(args.shipped, args.out, settings.face, tell))
        return 0

    from companion.bags.recording import Recording
    from perception.training.examples import Examples
    from perception.training.labels import read_labels
    from perception.training.own import train_own

    out = (args.out or home_path("models")).absolute()
    there = next(folder for folder in (out, *out.parents) if folder.exists())
    if not there.is_dir() or not os.access(there, os.W_OK):
        raise bt.InputError(f"cannot write models to {out}: {there} is not a folder that you may write to")
    if not args.force and any(out.glob("face*.npz")):
        raise bt.InputError(
            f"{out} already holds a model: choose another --out, or add --force to replace it"
        )
    examples = Examples()
    labels = [label for path in args.paths if not _is_recording(path) for label in read_labels(path)]
    for path in filter(_is_recording, args.paths):
        messages = Recording(path).messages(bt.GameStart, bt.FaceFeatures, bt.Situation, bt.Command)
        examples.add_recording(messages, str(path))
    if labels:
        examples.add_labels(labels, settings.face, tell)
    for report in train_own(examples, out):
        print(report)
    return 0
