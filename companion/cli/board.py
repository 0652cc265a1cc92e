"""`chess-buddy board`: read a DGT board, or emulate one."""

import argparse
import contextlib
import signal
import sys
import time
from pathlib import Path

import chess

from buddy_types import START_FEN, InputError
from buddy_types.documents import user_path
from buddy_types.resources import cache_path
from buddy_types.terminal import print_json, tell
from companion.cli.settings_options import add_settings
from companion.cli.standard_input import input_lines
from companion.devices.board.emulator import Emulator
from companion.devices.board.typed import HELP, TypedHands
from companion.devices.board.watching import watch
from companion.settings import Settings, with_values
from companion.settings.board import BoardSettings
from companion.settings.loading import file_values, parse_overrides
from game_engine.physical import Event, Mismatch, Played
from game_engine.positions import parse_fen

_LIFTED = 3.0  # seconds before a lifted piece is reported; shorter than in a game with a child


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="DEVICE", help="the board's serial port, or the one to emulate")
    parser.add_argument("--fen", default=START_FEN, help="the position on the board")
    parser.add_argument("--jsonl", action="store_true", help="print each event as a line of JSON")
    parser.add_argument("--emulate", action="store_true", help="be a board, moved by lines on standard input")
    parser.add_argument("--reversed", action="store_true", help="emulate a board with White on Black's side")
    add_settings(parser, "board.slide=1.5")


def run(args: argparse.Namespace) -> int:
    board = parse_fen(args.fen)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):  # the ordinary way to end either
        if args.emulate:
            _emulate(user_path(args.port) if args.port else cache_path("dgt"), board, args.reversed)
        else:
            for event in watch(_settings(args), board, tell):
                _print(event, args.jsonl)
    return 0


def _settings(args: argparse.Namespace) -> BoardSettings:
    values = {"board.lifted": _LIFTED, **(file_values(args.config) if args.config else {})}
    values |= parse_overrides(args.set) | ({"board.port": args.port} if args.port else {})
    settings = with_values(Settings(), values).board
    if not settings.port:
        raise InputError("name the board's port, as in --port /dev/ttyUSB0, or start one with --emulate")
    return settings


def _print(event: Event, as_json: bool) -> None:
    if isinstance(event, Mismatch):
        record: dict[str, object] = {"event": "mismatch", "squares": event.squares, "wanted": event.wanted}
        pairs = zip(event.squares, event.wanted, strict=True)
        text = "mismatch: " + ", ".join(f"{square} should be {letter or 'empty'}" for square, letter in pairs)
    else:
        record = {"event": "move" if isinstance(event, Played) else "takeback", "move": event.move.uci()}
        text = f"{record['event']} {record['move']}"
    if as_json:
        print_json(record)
    else:
        print(text, flush=True)


def _emulate(path: Path, board: chess.Board, is_reversed: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with Emulator(path, board, is_reversed) as emulator:
        hands, is_piped = TypedHands(emulator, board), not sys.stdin.isatty()
        print(path, flush=True)
        tell(f"A board is ready: use `--set board.port={path}` in another terminal.\n{HELP}")
        if is_piped:
            emulator.is_heard.wait()
        for line in input_lines():
            time.sleep(1.0 * is_piped)  # pause between piped moves, as a player would
            if line.strip() == "quit":
                return
            try:
                tell(hands.obey(line))
            except InputError as error:
                tell(str(error))
        signal.pause()
