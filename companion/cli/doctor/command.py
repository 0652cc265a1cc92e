"""`chess-buddy doctor`: check the set-up."""

import argparse

from buddy_types.terminal import print_json
from companion.cli.doctor.examine import examine
from companion.cli.settings_options import add_settings
from companion.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")
    parser.add_argument("--camera", metavar="N", help="the webcam's number")
    parser.add_argument("--preset", default="", metavar="NAME", help="shipped settings, such as robot")
    add_settings(parser, "board.port=/dev/ttyACM0")


def run(args: argparse.Namespace) -> int:
    camera = [] if args.camera is None else ["camera.source=webcam", f"camera.device={args.camera}"]
    findings = []
    for finding in examine(load_settings(args.config, [*camera, *args.set], args.preset)):
        findings.append(finding)
        if not args.json:
            print(f"{finding.status:<5} {finding.name:<7} {finding.text}", flush=True)
    is_well = all(finding.status != "fail" for finding in findings)
    if args.json:
        print_json({"ok": is_well, "checks": findings})
    return 0 if is_well else 1
